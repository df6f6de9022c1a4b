@import dev.sepia.api.console.Frame
@import dev.sepia.core.run.Run
@import dev.sepia.core.run.RunLogs
@param Frame frame
@param Run run
@param RunLogs.Tail log
@param boolean latest
!{String title = run.type().isApply() ? "Apply log" : "Plan log";}
<details class="card" open="${latest && (run.inProgress() || run.type().isApply() || (run.canRetry() && !log.lines().isEmpty()))}">
  <summary>${title}</summary>
  <div class="log" tabindex="0" role="log" aria-label="${title}">
    <div id="${latest ? "log" : null}">@template.console.run.logLines(lines = log.lines())</div>
  </div>
  <p class="quiet">${log.cut() ? "These are its last lines." : ""} <a href="${frame.url("/runs/" + run.id() + "/log.txt")}">The whole log as text</a></p>
</details>
