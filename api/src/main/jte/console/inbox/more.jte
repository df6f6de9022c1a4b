@import dev.sepia.api.console.Frame
@import dev.sepia.core.storage.Page
@param Frame frame
@param Page<?> page
@param String path
@if(page.nextCursor() != null)
  <nav class="pager" aria-label="Pages"><a class="button plain" href="${frame.url(path)}?cursor=${page.nextCursor()}">More</a></nav>
@endif
