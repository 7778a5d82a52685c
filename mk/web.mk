.PHONY: web-types web-bundle web-packages web-load web-uploads web-reports screenshot

# The page's script is JavaScript with types in JSDoc; tsc only checks it.
web-types: web-packages
	cd internal/app/web && npx --no-install tsc

# Makes page/third_party again from the pinned packages. It is committed, so that go install needs no npm.
web-bundle: web-packages
	cd internal/app/web && node bundle.js

web-packages:
	cd internal/app/web && npm ci --silent --ignore-scripts

# 8 clients share WEB_THOUSANDS thousand requests. It checks every answer, and prints the memory after each quarter.
WEB_THOUSANDS ?= 1
web-load: setup
	go test ./internal/app/web -run '^$$' -bench Crowd -benchtime $(WEB_THOUSANDS)x

# The server's memory while large requests wait, and what uploads that stall cost others.
web-uploads: setup
	go test ./internal/app/web -run '^$$' -bench 'LargeRequests|StalledUploads' -benchtime 1x

# What --html adds to the check of a large net.
web-reports: setup
	go test ./internal/app/web -run '^$$' -bench Report -benchtime 1x

# The README's picture.
screenshot:
	ADA_SCREENSHOT=docs/page.png go test ./internal/app/web -count 1 -run Chromium/screenshot

# The browser tests skip without their browser.
CI_APT += chromium-headless-shell firefox-esr fonts-liberation
CI_CONDA += nodejs
CI_TARGETS += web-types web-load
