# See docs/running/container.md.
services:
  toonsite:
    build: .
    ports:
      - "127.0.0.1:8000:8000" # This machine only. "8000:8000" opens it to your network.
    volumes:
      - data:/data
    environment: # Any of docs/running/settings.md.
      TOONSITE_ALLOW_SIGN_UP: "true"
    restart: unless-stopped
    init: true
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true

volumes:
  data:
