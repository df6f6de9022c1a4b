@import dev.sepia.api.console.Seat
@import dev.sepia.api.console.Words
@import dev.sepia.core.access.Action
@import dev.sepia.gateway.connection.ConnectionChecks.ConnectionCheck
@param Seat seat
@param ConnectionCheck check
@if(check.problem() != null)
  ${check.problem()}
@else
  <span class="badge ${check.tools() > 0 ? "good" : ""}">${Words.count(check.tools(), "tool")} ready</span>
  @if(check.held() > 0)
    <span class="badge warn">${Words.count(check.held(), "tool")} held</span>
    @if(seat.may(Action.ADMINISTER))
      <a href="${seat.url("/inbox")}">Review them</a>
    @endif
  @endif
@endif
