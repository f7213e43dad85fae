description: A client that sends more than its uplink carries fills the queue, and delay grows long before anything is lost.
extends: _runner.yaml

network: {delay: 20ms, up: {rate: 20kbit}}

variants:
  deep-queue:
    expect: [link.up.lost == 0, link.up.delay_max_ms > 1000]
  short-queue:                                  # 20 ms on the way, 100 in the queue, and its own bytes
    network: {up: {queue: 100ms}}
    expect: [link.up.overflowed > 0, link.up.delay_max_ms < 170]
  fewer-packets:
    netcode: {send_rate: 20}
    expect: [link.up.lost == 0, link.up.delay_max_ms < 100]
