description: A budget for each client holds its downlink down, and proxies pay for it.
duration: 5s
network: {rtt: 100ms}

players:
  watcher: {spectator: true}
  crowd: {count: 16, bot: wander}

expect: [corrections.detected == 0]

variants:
  unlimited: {expect: [players.watcher.link.down.bytes_per_s > 7000]}
  limited: {server: {client_bandwidth: 3000}, expect: [players.watcher.link.down.bytes_per_s < 3100]}
  small-packets: {network: {mtu: 200}, expect: [players.watcher.link.down.packets_per_s >= 60, link.down.lost == 0]}

gate: [proxy.*, link.down.bytes_per_s]
exact: true
