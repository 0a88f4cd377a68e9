# For whoever hosts the repository on GitHub. It has been linted, and never run.
name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable
      - run: .ci/run
      - run: packaging/build dist
      - uses: actions/upload-artifact@v4
        with: { name: linux, path: dist }

  windows-zip:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable && rustup target add x86_64-pc-windows-gnu
      - run: sudo apt-get update && sudo apt-get install -y g++-mingw-w64-x86-64-posix zip
      - run: packaging/windows dist
      - uses: actions/upload-artifact@v4
        with: { name: windows, path: dist }

  windows:
    runs-on: windows-latest
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - run: rustup update stable
      - run: cargo test --workspace --locked

  macos:
    runs-on: macos-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable
      - run: cargo test --workspace --locked
      # An archive keeps the program's permissions, which an upload would lose.
      - run: packaging/macos dist && tar -C dist -czf Cave-In-macos.tar.gz Cave-In.app
      - uses: actions/upload-artifact@v4
        with: { name: macos, path: Cave-In-macos.tar.gz }
