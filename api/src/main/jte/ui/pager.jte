@import dev.sepia.api.console.Frame
@import dev.sepia.core.storage.Page
@param Frame frame
@param Page<?> page
@if(page.nextCursor() != null || !frame.typed("cursor").isEmpty())
  <nav class="pager" aria-label="Pages">
    @if(!frame.typed("cursor").isEmpty())
      <a class="button plain" href="${frame.at(null)}">First page</a>
    @endif
    @if(page.nextCursor() != null)
      <a class="button plain" rel="next" href="${frame.at(page.nextCursor())}">Next page</a>
    @endif
  </nav>
@endif
