name: Fleetmedic
on:
  pull_request:
  push:
    branches: [main]
permissions:
  contents: read
env:
  FLEETMEDIC_URL: ${{ vars.FLEETMEDIC_URL }}
  # The path or URL of the tarball that `npm pack` makes.
  FLEETMEDIC_PACKAGE: ${{ vars.FLEETMEDIC_PACKAGE }}
jobs:
  check:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: npm install --global "$FLEETMEDIC_PACKAGE"
      - run: ci/check.sh >> "$GITHUB_STEP_SUMMARY"
        env:
          FLEETMEDIC_TOKEN: ${{ secrets.FLEETMEDIC_VIEWER_TOKEN }}
  apply:
    if: github.event_name == 'push'
    runs-on: ubuntu-latest
    # Keep the admin's token in an environment that only the main branch may use.
    environment: fleet
    concurrency: fleetmedic-apply
    steps:
      - uses: actions/checkout@v4
      - run: npm install --global "$FLEETMEDIC_PACKAGE"
      - run: ci/apply.sh --note "Commit $GITHUB_SHA"
        env:
          FLEETMEDIC_TOKEN: ${{ secrets.FLEETMEDIC_ADMIN_TOKEN }}
