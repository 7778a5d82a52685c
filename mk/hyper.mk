CASES += hyper-inputs hyper-random hyper-benchmarks hyper-open

.PHONY: conform-hyper speed-hyper

conform-hyper: setup
	$(call conform,hyper-inputs hyper-random,--also='--engine spot')

# The table of docs/performance.md: ada hyper against AutoHyper's recorded times.
speed-hyper: build
	@go run ./scripts/hyperspeed -shared $(SHARED)

CI_TARGETS += conform-hyper
