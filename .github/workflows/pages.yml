# Publishes the edition that needs no server. First set Settings > Pages > Source to GitHub Actions.
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    env:
      # Pages holds 1 GB. If a deployment times out, set the repository's variable TABLES_MB lower.
      TABLES_MB: ${{ vars.TABLES_MB || 900 }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - id: tables
        uses: actions/cache/restore@v5
        with:
          path: published
          key: tables-${{ env.TABLES_MB }}-${{ hashFiles('src/merels/_tables/format/*.py', 'src/merels/_tables/publish/*.py') }}
      - name: Solve and publish Nine Men's Morris
        if: steps.tables.outputs.cache-hit != 'true'
        env:
          MERELS_HOME: ${{ runner.temp }}/merels
        run: |
          python -m pip install .
          merels solve nine
          merels tables nine --publish published --budget "$TABLES_MB"
          rm -r "$MERELS_HOME"
      - if: steps.tables.outputs.cache-hit != 'true'
        uses: actions/cache/save@v5
        with:
          path: published
          key: ${{ steps.tables.outputs.cache-primary-key }}
      - run: make site TABLES=published
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site

  publish:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
