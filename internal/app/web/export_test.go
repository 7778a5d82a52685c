package web

// Routes returns the method of each path of the API.
func Routes() map[string]string {
	methods := map[string]string{}
	for path, r := range New(Config{}).routes {
		methods[path] = r.method
	}
	return methods
}
