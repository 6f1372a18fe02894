services:
  seabattle:
    build: .
    env_file: .env
    environment:
      SEABATTLE_DATA_DIR: /data
      SEABATTLE_METRICS_PORT: "9120"
    volumes:
      - data:/data
    restart: unless-stopped
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request as web; web.urlopen("http://127.0.0.1:9120/health", timeout=5)
      interval: 60s
      start_period: 60s

volumes:
  data:
