# docs/installing.md says what a release holds, and how to make one.
version: 2
project_name: tickwell

before:
  hooks:
    - sh -c '{{ .IsSnapshot }} || grep -qF "Number = \"{{ .Version }}\"" internal/version/version.go || { echo "the tag is not the number in internal/version"; exit 1; }'
    - rm -rf .release
    - mkdir -p .release/completions
    # Built as the archives' tool is, so that the two share their compiled packages.
    - env CGO_ENABLED=0 go build -trimpath -o .release/tickwell ./cmd/tickwell
    - sh -ec 'for shell in bash zsh fish powershell; do .release/tickwell completion $shell > .release/completions/tickwell.$shell; done'
    - npm ci --prefix sdk/web
    - sh -ec 'cd sdk/web; npm pack --pack-destination ../../.release'
    - sh -ec 'for os in ${UNITY_SYSTEMS:-linux windows}; do .release/tickwell build --no-game --target library --os $os -o .release/unity; done'
    - cp LICENSE .release/unity/Include~/
    - sh -ec 'cd .release/unity; npm pack --pack-destination ..'

builds:
  - main: ./cmd/tickwell
    env: [CGO_ENABLED=0]
    flags: [-trimpath]
    ldflags: [-s -w]
    mod_timestamp: "{{ .CommitTimestamp }}"
    targets: [linux_amd64, linux_arm64, darwin_amd64, darwin_arm64, windows_amd64]
    hooks:
      post:
        # Only the tool can put the page inside a game's binary.
        - cmd: .release/tickwell build games/tanks --os {{ .Os }} --arch {{ .Arch }} -o .release/{{ .Os }}_{{ .Arch }}/tanks{{ .Ext }}
          env: [GOFLAGS=-trimpath]

archives:
  - formats: [tar.gz]
    format_overrides:
      - { goos: windows, formats: [zip] }
    wrap_in_directory: true
    files:
      - LICENSE
      - README.md
      - docs/*.md
      - docs/*.jpg
      - { src: .release/completions/*, dst: completions }
      - { src: ".release/{{ .Os }}_{{ .Arch }}/*", strip_parent: true }

checksum:
  name_template: checksums.txt
  extra_files:
    - glob: .release/*.tgz

release:
  draft: true
  extra_files:
    - glob: .release/*.tgz

snapshot:
  version_template: snapshot-{{ .ShortCommit }}
