@import dev.sepia.api.console.Seat
@import dev.sepia.api.console.run.Progress
@import dev.sepia.api.console.run.Standing
@import dev.sepia.core.run.RunLogs
@param Seat seat
@param Progress progress
@param RunLogs.Slice log
@template.console.run.watch(seat = seat, progress = progress, from = log.next())
@if(progress.latest().inProgress())
  <span id="standing" hx-swap-oob="innerHTML">@template.console.run.badge(standing = Standing.of(progress.latest()))</span>
  <ol id="steps" hx-swap-oob="innerHTML">@template.console.run.steps(progress = progress)</ol>
@endif
<div id="log" hx-swap-oob="beforeend">@template.console.run.logLines(lines = log.lines())</div>
