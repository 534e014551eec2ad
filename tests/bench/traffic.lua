-- wrk's side of traffic.py. Every request is built before the clock starts.
local requests, position = {}, 0

function init(args)
    local built = {}
    for line in io.lines() do
        if not built[line] then
            local request, agent, referrer = line:match("^(.*)\t(.*)\t(.*)$")
            if request then wrk.headers["User-Agent"], wrk.headers["Referer"] = agent, referrer end
            local path, body = (request or line):match("^(%S+) (.*)$")
            built[line] = wrk.format(args[1], path or request or line, nil, body)
        end
        requests[#requests + 1] = built[line]
    end
    local pause_ms = tonumber(args[2])
    if pause_ms > 0 then delay = function() return pause_ms end end
    collectgarbage("stop") -- its pauses would count as the server's latency
end

function request()
    position = position % #requests + 1
    return requests[position]
end

function done(summary, latency)
    local errors = 0
    for _, count in pairs(summary.errors) do errors = errors + count end
    print(string.format('{"count": %d, "duration_us": %d, "p99_us": %d, "errors": %d}',
        summary.requests, summary.duration, latency:percentile(99), errors))
end
