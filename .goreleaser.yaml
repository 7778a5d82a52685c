version: 2
project_name: ada

before:
  hooks:
    - make release-files

builds:
  - &program
    id: ada
    main: ./cmd/ada
    binary: ada
    env: [CGO_ENABLED=0]
    flags: [-trimpath]
    ldflags: ["-s -w -X github.com/ada/ada/internal/app/version.release={{ .Version }}"]
    goos: [linux, darwin]
    goarch: [amd64, arm64]
    mod_timestamp: "{{ .CommitTimestamp }}"
  - <<: *program
    id: autohyper
    main: ./cmd/autohyper
    binary: autohyper

archives:
  - wrap_in_directory: true
    files:
      - LICENSE
      - { src: build/THIRD_PARTY_LICENSES, strip_parent: true }
      - README.md
      - docs/*
      - { src: build/examples, dst: examples }
      - src: schemas/*.json
      - { src: scripts/setup.sh, strip_parent: true }
      - { src: build/man/*.1, dst: man, strip_parent: true }
      - { src: build/completions/*, dst: completions, strip_parent: true }

nfpms:
  - formats: [deb]
    description: Model checker for processes with data
    homepage: https://github.com/ada/ada
    maintainer: The ada authors
    license: MIT
    section: science
    dependencies: [libc6, "libz3-4 (>= 4.8.12)"]
    contents:
      - { src: autohyper, dst: /usr/bin/AutoHyper, type: symlink, file_info: { mode: 0777 } }
      - { src: build/man/*.1.gz, dst: /usr/share/man/man1/ }
      - { src: build/completions/ada.bash, dst: /usr/share/bash-completion/completions/ada }
      - { src: build/completions/ada.zsh, dst: /usr/share/zsh/vendor-completions/_ada }
      - { src: build/completions/ada.fish, dst: /usr/share/fish/vendor_completions.d/ada.fish }
      - { src: LICENSE, dst: /usr/share/doc/ada/copyright }
      - { src: build/THIRD_PARTY_LICENSES, dst: /usr/share/doc/ada/ }
      - { src: docs/*.md, dst: /usr/share/doc/ada/ }
      - { src: build/examples, dst: /usr/share/doc/ada/examples, type: tree }

snapshot:
  version_template: "{{ incminor .Version }}-dev"

release:
  disable: true

changelog:
  disable: true
