"""Tables for a web host: writing a folder within a budget, and downloading one."""
