CASES += hyper-inputs hyper-random hyper-benchmarks hyper-open

.PHONY: conform-hyper speed-hyper speed-engines hunt-hyper

# Some cases of the frontier allow 10 s, which a slow or busy machine may not keep to.
conform-hyper: setup
	$(call conform,hyper-inputs hyper-random,--also='--engine spot')
	$(call conform,hyper-frontier,--also='--timeout 80s')

# The table of docs/performance.md: ada hyper against AutoHyper's recorded times.
speed-hyper: build
	@go run ./scripts/hyperspeed -shared $(SHARED)

# Where the default choice of engine is behind the best one alone.
speed-engines: build
	@go run ./scripts/hyperspeed -shared $(SHARED) -engines

# Outside CI: random alternating formulas on every model of the corpus, in search of a crash.
HUNT_TIME ?= 1h
hunt-hyper: setup
	go run ./scripts/hyperhunt -corpus $(SHARED)/corpus -for $(HUNT_TIME)

CI_TARGETS += conform-hyper
