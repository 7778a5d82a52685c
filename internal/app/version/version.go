// Package version says which release of ada this program is.
package version

import (
	"runtime/debug"
	"strings"
	"sync"
)

// release is set by the linker in a release build.
var release string

// String returns the version, as in 0.1.0.
var String = sync.OnceValue(func() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(info.Main.Version, "v") {
		return info.Main.Version[1:]
	}
	return "0.1.0-dev"
})
