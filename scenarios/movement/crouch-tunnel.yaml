description: A player who lets go of crouch inside a tunnel stays down until it ends.
duration: 6s

network: {rtt: 150ms}

level:
  shapes: [{type: box, min: [300, -300, 100], max: [1200, 300, 300]}]

players:
  crawler:
    inputs:
      - {at: 0s, move: [1, 0], press: crouch}
      - {at: 2s, release: crouch}
      - {at: 5s, move: [0, 0]}
  watcher: {spectator: true}

expect:
  - players.crawler.motion.final_x > 1234       # through
  - players.crawler.motion.final_x < 1800       # at 300 cm/s all the way
  - players.crawler.motion.max_speed == 600     # and up again
  - corrections.detected == 0

exact: true
