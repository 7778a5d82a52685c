CASES += rules

.PHONY: speed-rules
bench: speed-rules

# The table of docs/performance.md for rule books.
speed-rules: build
	@go run ./scripts/rulespeed -shared $(SHARED)
