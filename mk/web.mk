.PHONY: web-types web-load web-uploads screenshot

# The page's script is JavaScript with types in JSDoc; tsc only checks it.
web-types:
	cd internal/app/web && npm ci --silent --ignore-scripts && npx --no-install tsc

# 8 clients share WEB_THOUSANDS thousand requests. It checks every answer, and prints the memory after each quarter.
WEB_THOUSANDS ?= 1
web-load: setup
	go test ./internal/app/web -run '^$$' -bench Crowd -benchtime $(WEB_THOUSANDS)x

# The server's memory while large requests wait, and what uploads that stall cost others.
web-uploads: setup
	go test ./internal/app/web -run '^$$' -bench 'LargeRequests|StalledUploads' -benchtime 1x

# The README's picture.
screenshot:
	ADA_SCREENSHOT=docs/page.png go test ./internal/app/web -count 1 -run Page/screenshot

# The browser tests skip without Chromium.
CI_APT += chromium fonts-liberation
CI_CONDA += nodejs
CI_TARGETS += web-types web-load
