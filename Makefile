PREFIX ?= /usr/local
# Of the shells, only bash expands the ~ in PREFIX=~/.local.
BINDIR = $(DESTDIR)$(PREFIX:~/%=$(HOME)/%)/bin
GOLANGCI_LINT ?= golangci-lint

# A file in mk/ adds its own targets, and what .ci/run needs for them:
# CI_APT (Debian packages), CI_CONDA (conda-forge packages) and CI_TARGETS (run after the tests).
CI_APT := z3
CI_CONDA := golangci-lint=2.12 shellcheck libz3
CI_TARGETS := lint race

.PHONY: build setup run test install lint race clean
build:
	go build -o bin/ ./cmd/...

setup: build
	@scripts/setup.sh

run: setup
	bin/ada check examples/loan-mended.pnml

test: setup
	go test ./...

install: build
	install -d "$(BINDIR)"
	install -m 755 bin/ada bin/autohyper "$(BINDIR)"
ifeq ($(shell uname),Linux) # macOS takes the two spellings for one name
	ln -sf autohyper "$(BINDIR)/AutoHyper"
endif
	$(if $(DESTDIR),,@scripts/setup.sh)

lint:
	go mod tidy -diff
	go vet ./...
	$(GOLANGCI_LINT) run ./...
	shellcheck scripts/*.sh .ci/run

race:
	go test -race ./internal/app/worker ./internal/report ./internal/read/rows
	go test -race ./smt ./internal/app/web ./internal/app/cli -run 'Deadline|SideBySide|Queue|SIGTERM|Scripts/^(check|monitor|replay|hyper)$$'

clean:
	rm -rf bin build dist

include $(wildcard mk/*.mk)

print-%:
	@echo $($*)
