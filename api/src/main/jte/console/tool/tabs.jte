@import dev.sepia.api.console.Frame
@param Frame frame
@param String current
<nav class="tabs" aria-label="Tools">
  @template.ui.tab(frame.url("/tools"), "Catalog", current.equals("/tools"))
  @template.ui.tab(frame.url("/interfaces"), "Interfaces", current.equals("/interfaces"))
  @template.ui.tab(frame.url("/why"), "Why can't I see this?", current.equals("/why"))
</nav>
