name: Test, and publish the book

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    container:
      image: debian:12 # The system that the course is tested on.
      options: --privileged # The Debian 13 job mounts /proc and /dev in a tree of its own.
    timeout-minutes: 90
    steps:
      - name: Install what the actions need
        run: |
          apt-get update
          apt-get install -y --no-install-recommends bzip2 ca-certificates curl git
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - name: Install micromamba, for Intel's runtime and the linters
        uses: mamba-org/setup-micromamba@v3
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - name: Install Node.js, for the playground and its linters
        uses: actions/setup-node@v7
        with:
          node-version: 20
      - run: .ci/run
      - name: Build the book, which is not published without its playground
        run: scripts/book && test -e build/book/playground/index.js
      - uses: actions/upload-pages-artifact@v5
        with:
          path: build/book

  # The next four follow docs/setup.md, as a reader would.
  ubuntu:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: scripts/run
      - run: scripts/test

  # The runners with Apple Silicon have no OpenCL device, so this job only builds.
  macos:
    runs-on: macos-15
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: scripts/setup
      - run: cmake --preset default -G Ninja && cmake --build --preset default

  # Homebrew has no binary packages for Intel Macs.
  macos-intel:
    runs-on: macos-15-intel
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v3
        with:
          environment-name: steps
          create-args: >-
            --channel conda-forge
            cmake ninja nodejs opencl-headers clhpp fmt cli11 libpng libjpeg-turbo zlib doctest
            nlohmann_json libutf8proc
          init-shell: none
      - run: |
          export CMAKE_PREFIX_PATH="$MAMBA_ROOT_PREFIX/envs/steps"
          export PATH="$CMAKE_PREFIX_PATH/bin:/usr/bin:/bin:/usr/sbin:/sbin"
          scripts/run

  windows:
    runs-on: windows-2022
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - name: Build with MSVC and Visual Studio's own vcpkg
        shell: cmd
        run: |
          call "%ProgramFiles%\Microsoft Visual Studio\2022\Enterprise\VC\Auxiliary\Build\vcvars64.bat"
          cmake --preset windows && cmake --build --preset windows
      - name: Install Intel's CPU runtime
        uses: mamba-org/setup-micromamba@v3
        with:
          environment-name: intel
          create-args: --channel conda-forge intel-opencl-rt
          init-shell: none
      - name: Run every chapter
        shell: pwsh
        run: |
          # An administrator's programs ignore the loader's variables, so the registry names the driver.
          $prefix = "$env:MAMBA_ROOT_PREFIX\envs\intel"
          $driver = Get-ChildItem $prefix -Recurse -Filter intelocl64.dll | Select-Object -First 1
          reg add HKLM\SOFTWARE\Khronos\OpenCL\Vendors /v $driver.FullName /t REG_DWORD /d 0 /f
          $env:PATH += ";$prefix\Library\bin;$($driver.DirectoryName)"
          foreach ($chapter in Get-ChildItem chapters -Directory) {
            & "build\bin\$($chapter.Name).exe"
            if ($LASTEXITCODE -ne 0) { throw "$($chapter.Name) exited with $LASTEXITCODE" }
          }

  publish:
    if: github.ref == 'refs/heads/main' && github.event_name != 'pull_request'
    needs: test
    runs-on: ubuntu-24.04
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5
