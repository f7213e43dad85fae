description: Stairs, a ramp, a wall and a corner are predicted exactly at any frame rate.
extends: _course.yaml

variants:
  30fps: {players: {runner: {frame_rate: 30}}}
  144fps: {players: {runner: {frame_rate: 144}}, expect: [moves.combined > 500]}
  1000fps: {players: {runner: {frame_rate: 1000}}, expect: [moves.combined > 5000]}

exact: true
