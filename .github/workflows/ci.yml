name: CI
on: [push, pull_request]
permissions:
  contents: read
jobs:
  readme:
    runs-on: ubuntu-latest
    strategy:
      matrix:
        python: ["3.11", "3.13"]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - run: python3 scripts/run.py verify
      - run: python3 scripts/run.py tests
      - run: python3 scripts/run.py lint
      - run: .venv/bin/verify report --check
      - run: .venv/bin/verify audit
