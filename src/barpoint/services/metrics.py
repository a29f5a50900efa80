"""What /metrics reports, beside the process's own memory and processor time."""

from prometheus_client import Counter, Gauge, Histogram

REQUESTS = Counter("barpoint_requests", "HTTP requests answered.", ["status"])
REFUSALS = Counter("barpoint_refusals", "Requests and socket messages refused.", ["code"])
SOCKETS = Gauge("barpoint_sockets", "Open sockets.")
ROOMS = Gauge("barpoint_matches_in_memory", "Matches that this process holds.")
MATCHES = Counter("barpoint_matches_created", "Matches created.", ["mode"])
ENTRIES = Counter("barpoint_log_entries", "Entries committed to match logs.")
COMMIT_SECONDS = Histogram("barpoint_commit_seconds", "Time to commit one batch of entries.")
ENGINE_JOBS = Gauge("barpoint_engine_jobs", "Engine jobs waiting or running.", ["lane"])
