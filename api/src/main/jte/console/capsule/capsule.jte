@import dev.sepia.api.console.Frame
@import dev.sepia.api.console.Section
@import dev.sepia.core.access.Action
@import dev.sepia.core.capsule.Capsule
@import gg.jte.Content
@param Frame frame
@param Capsule capsule
@param String tab
@param Content content
!{String path = "/capsules/" + capsule.id();}
@template.console.page(frame = frame, section = Section.CAPSULES, title = capsule.name(), trail = @`<a href="${frame.url("/capsules")}">Capsules</a>`, actions = @`
  @if(capsule.isIdle() && frame.may(Action.PLAN))
    @if(capsule.mayHaveResources())
      @template.ui.button(frame = frame, path = path + "/drift-check", label = "Check for drift")
    @endif
    @template.ui.button(frame = frame, path = path + "/update", label = "Change ref or variables")
    @template.ui.button(frame = frame, path = path + "/plan", label = "Plan an update", kind = "")
  @endif
`, content = @`
  <nav class="tabs" aria-label="Capsule">
    @template.ui.tab(href = frame.url(path), label = "Overview", current = tab.isEmpty())
    @template.ui.tab(href = frame.url(path + "/runs"), label = "Runs", current = tab.equals("runs"))
    @template.ui.tab(href = frame.url(path + "/state"), label = "State history", current = tab.equals("state"))
  </nav>
  ${content}
`)
