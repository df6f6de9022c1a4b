@import dev.sepia.api.console.Seat
@import dev.sepia.api.console.run.Progress
@param Seat seat
@param Progress progress
@param int from
@if(progress.mayMove())
  <%-- The repeat lets it go on after a request that failed. --%>
  <div hidden hx-swap="outerHTML" hx-sync="this:drop" hx-trigger="${progress.latest().inProgress() ? "load delay:200ms, every 10s" : "every 5s"}"
       hx-get="${seat.url("/runs/" + progress.latest().id() + "/news?stage=" + progress.stage() + "&seen=" + progress.fingerprint() + "&from=" + from)}"></div>
@endif
