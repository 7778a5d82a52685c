.PHONY: conform-symbolic share-symbolic speed-wide

conform-symbolic: setup
	$(call conform,hyper-symbolic)
	$(call conform,hyper-inputs,--also='--engine symbolic')

# What the symbolic engine decides alone. An unknown verdict counts as failed; none may be marked WRONG.
share-symbolic: setup
	go test ./internal/hyper -run SymbolicEngineAlone -v
	-$(foreach name,inputs random benchmarks open,$(call conform,hyper-$(name),--also='--engine symbolic --timeout 3s') | grep -v '^ ';)

# The same programs over a narrow range and a wide one.
speed-wide: setup
	go test ./internal/hyper -run '^$$' -bench Wide -benchtime 20x

CI_TARGETS += conform-symbolic
