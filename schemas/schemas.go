// Package schemas holds the JSON Schemas (draft 2020-12) of what ada reads and writes.
package schemas

import "embed"

// FS holds ddsa.schema.json, for models, and a schema for the JSON of each command: result for ada check,
// repair for ada repair, replay for ada replay, and finding for the rule books of ada monitor.
//
//go:embed *.schema.json
var FS embed.FS
