#!/bin/sh
# Installs Tesseract if it is missing.
#   --for-tests  also the languages, fonts, browser and MARC tools that tests use (those tests skip without them)
#   --venv       only Python's venv module, which Debian and Ubuntu package apart
set -eu

has() { command -v "$1" >/dev/null 2>&1; }
has_language() { has tesseract && tesseract --list-langs 2>/dev/null | grep -qx "$1"; }
can_be_root() { [ "$(id -u)" = 0 ] || { has sudo && { sudo -n true 2>/dev/null || [ -t 0 ]; }; }; }
as_root() { if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi; }

apt_install() {
    echo "Installing with apt-get: $*"
    as_root apt-get update -qq
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

install_tesseract() {
    if has apt-get && can_be_root; then
        apt_install tesseract-ocr tesseract-ocr-eng
    elif has dnf && can_be_root; then
        echo "Installing with dnf: tesseract tesseract-langpack-eng"
        as_root dnf install -y tesseract tesseract-langpack-eng
    elif has pacman && can_be_root; then
        echo "Installing with pacman: tesseract tesseract-data-eng"
        as_root pacman -S --needed --noconfirm tesseract tesseract-data-eng
    elif has brew; then
        echo "Installing with Homebrew: tesseract"
        brew install tesseract
    elif conda=$(command -v micromamba || command -v mamba || command -v conda); then
        echo "Installing from conda-forge into .tools: tesseract"
        "$conda" create -y -q -p "$PWD/.tools" --override-channels -c conda-forge tesseract
    else
        echo "Tesseract is missing, and there is no package manager here that could install it." >&2
        echo "Install it with its English data, or install micromamba, and run this again." >&2
        exit 1
    fi
}

install_test_programs() {
    missing=
    for package in tesseract-ocr-fra tesseract-ocr-jpn tesseract-ocr-deu fonts-liberation fonts-dejavu-core \
        fonts-ipaexfont-gothic fonts-ipaexfont-mincho poppler-utils chromium yaz libmarc-lint-perl; do
        dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing="$missing $package"
    done
    # shellcheck disable=SC2086
    [ -z "$missing" ] || apt_install $missing || echo "Not all could be installed; the tests that need them will skip."
}

if [ "${1:-}" = --venv ]; then
    apt_install python3-venv
    exit
fi
has_language eng || install_tesseract
if [ "${1:-}" = --for-tests ] && has apt-get && can_be_root; then
    install_test_programs
fi
