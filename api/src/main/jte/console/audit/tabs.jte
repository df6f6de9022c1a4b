@import dev.sepia.api.console.Frame
@param Frame frame
@param boolean calls
<nav class="tabs" aria-label="Audit">
  @template.ui.tab(frame.url("/audit"), "Activity", !calls)
  @template.ui.tab(frame.url("/audit/calls"), "Tool calls", calls)
</nav>
