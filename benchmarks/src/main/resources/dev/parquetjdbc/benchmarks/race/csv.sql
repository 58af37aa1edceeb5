-- data: web
-- numbers
SELECT event_id, user_id, status, bytes, price FROM events WHERE ym <= 202406
-- mixed
SELECT event_id, ts, session_id, country, device, url, phrase, latency, price, is_bot FROM events WHERE ym <= 202403
