@import dev.sepia.api.console.Frame
@import dev.sepia.api.console.Words
@import dev.sepia.core.inspection.Inspection
@param Frame frame
@param Inspection inspection
@if(inspection.error() != null)
  <p class="problem" role="alert">${Words.visible(inspection.error().message())}</p>
@elseif(inspection.report() == null)
  <p class="notice busy" role="status" hx-get="${frame.url("/install/" + inspection.id() + "/news")}" hx-trigger="load, every 1s" hx-sync="this:drop" hx-swap="none">
    Sepia is reading the module. None of its code runs yet.
  </p>
@endif
