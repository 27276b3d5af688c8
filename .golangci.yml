version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - misspell
    - modernize
    - nolintlint
    - revive
    - unconvert
    - usestdlibvars
    - wastedassign
  settings:
    staticcheck:
      # The QF checks are an editor's suggestions, not faults.
      checks: [all, -QF*, -ST1000, -ST1003]
    # Imports run one way: sim <- match <- server, client <- simtest, app <- games, cmd.
    depguard:
      rules:
        sim:
          files: ["${base-path}/sim/**", "!$test"]
          list-mode: lax
          allow: [github.com/tickwell/tickwell/sim$, github.com/tickwell/tickwell/sim/]
          deny:
            - pkg: github.com/tickwell/tickwell
              desc: sim imports no other wing
        match:
          files: ["${base-path}/match/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/tickwell/tickwell/sim$
            - github.com/tickwell/tickwell/sim/
            - github.com/tickwell/tickwell/match$
            - github.com/tickwell/tickwell/match/
            - net/netip
          deny:
            - pkg: github.com/tickwell/tickwell
              desc: match imports only sim
            - pkg: net
              desc: match does no I/O
            - pkg: os
              desc: match does no I/O
        server:
          files: ["${base-path}/server/**", "!$test"]
          deny:
            - { pkg: github.com/tickwell/tickwell/client, desc: the server never imports the client }
            - { pkg: github.com/tickwell/tickwell/simtest, desc: simtest is above the server }
            - { pkg: github.com/tickwell/tickwell/app, desc: app is above the server }
        client:
          files: ["${base-path}/client/**", "!$test", "!**/testdata/**"]
          deny:
            - { pkg: github.com/tickwell/tickwell/server, desc: the client never imports the server }
            - { pkg: github.com/tickwell/tickwell/simtest, desc: simtest is above the client }
            - { pkg: github.com/tickwell/tickwell/app, desc: app is above the client }
        toolkit:
          files: ["$all", "!${base-path}/games/**", "!${base-path}/bench/**"]
          deny:
            - { pkg: github.com/tickwell/tickwell/games, desc: the toolkit knows nothing about any game }
        games:
          files: ["${base-path}/games/**", "!$test"]
          deny:
            - { pkg: github.com/tickwell/tickwell/internal, desc: a game uses only the public API }
  exclusions:
    presets: [std-error-handling]

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
