GORELEASER ?= goreleaser

.PHONY: promises dist release-files

# Adds what is new to api/ and to the saved results. It removes nothing.
promises:
	go test ./internal/testing/audit -run Promised -promise

# Archives and .deb packages in dist/. Nothing is published.
dist:
	$(GORELEASER) release --clean --skip=publish $(if $(shell git tag --points-at HEAD),,--snapshot)

# What a release carries beside the programs.
release-files:
	rm -rf build
	go run ./scripts/manual build
	cp scripts/manual/autohyper.1 build/man
	gzip -9nk build/man/*.1
	scripts/licenses.sh > build/THIRD_PARTY_LICENSES
	cp -R examples build
	find build/examples -name '*.go' -delete
