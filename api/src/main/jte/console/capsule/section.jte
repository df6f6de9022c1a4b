@import dev.sepia.api.console.Frame
@import dev.sepia.api.console.Section
@import dev.sepia.core.access.Action
@import gg.jte.Content
@param Frame frame
@param boolean runs
@param Content content
@template.console.page(frame = frame, section = Section.CAPSULES, title = "Capsules", lead = runs ? "Every plan, apply and drift check, newest first." : "The modules that this Workspace has installed.", actions = @`
  @if(frame.may(Action.PLAN))
    <a class="button" href="${frame.url("/install")}">Install from Git</a>
  @endif
`, content = @`
  <nav class="tabs" aria-label="Capsules">
    @template.ui.tab(href = frame.url("/capsules"), label = "Installed", current = !runs)
    @template.ui.tab(href = frame.url("/runs"), label = "All Runs", current = runs)
  </nav>
  ${content}
`)
