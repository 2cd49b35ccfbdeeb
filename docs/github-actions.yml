# An example for a firmware repository. It expects:
#   requirements.txt   naming Ossicle by its git URL or wheel
#   keywords.txt, budget.toml, corpus/ and Robot suites in speech_tests/
name: Speech

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  speech:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5

      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
          cache: pip

      - run: pip install -r requirements.txt

      - name: Keep Renode and the builds
        uses: actions/cache@v4
        with:
          path: ~/.cache/ossicle
          key: ossicle-${{ runner.os }}-${{ hashFiles('requirements.txt') }}

      - name: Gate accuracy, deadlines and memory
        run: ossicle eval corpus --keywords keywords.txt --budget budget.toml --out out/eval --jobs 2

      - name: Show the verdict
        if: ${{ !cancelled() && hashFiles('out/eval/summary.md') != '' }}
        run: cat out/eval/summary.md >> "$GITHUB_STEP_SUMMARY"

      - name: Run the Robot suites
        if: ${{ !cancelled() }}
        run: robot --outputdir out/robot --xunit xunit.xml speech_tests

      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: speech-reports
          path: out
