.PHONY: speed-repair
bench: speed-repair

# The table of docs/performance.md for repairs.
speed-repair: build
	@go run ./scripts/repairspeed -shared $(SHARED)
