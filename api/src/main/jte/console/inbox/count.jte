@import dev.sepia.api.console.inbox.Inbox
@param Inbox inbox
@if(inbox.size() > 0)
  <span class="badge warn">${inbox.size()}${inbox.hasMore() ? "+" : ""}<span class="unseen"> waiting</span></span>
@endif
