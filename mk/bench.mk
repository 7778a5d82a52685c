CASES += scale industrial shapes

.PHONY: bench speed-nets speed-industrial

# Every table of docs/performance.md. The parts that need $(SHARED) are left out without it.
bench: speed-nets $(if $(wildcard $(SHARED)/peers.tsv),speed-industrial speed-hyper) speed-logs

speed-nets: setup
	@go run ./scripts/netspeed -shared $(SHARED)

# With LOLA=PROGRAM it races LoLA on the IBM nets instead.
speed-industrial: setup
	@go run ./scripts/netspeed -shared $(SHARED) -industrial -runs 1 -lola "$(LOLA)"
