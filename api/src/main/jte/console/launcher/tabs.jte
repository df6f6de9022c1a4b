@param dev.sepia.api.console.Frame frame
@param boolean files
<nav class="tabs" aria-label="Apps">
  @template.ui.tab(href = frame.url(""), label = "Launcher", current = !files)
  @template.ui.tab(href = frame.url("/open"), label = "Open with", current = files)
</nav>
