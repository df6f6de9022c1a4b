@import dev.sepia.api.console.Frame
@import dev.sepia.api.console.Section
@import dev.sepia.core.access.Action
@import gg.jte.Content
@import java.util.List
@import java.util.Locale
@param Frame frame
@param String current
@param String lead
@param Content actions = null
@param Content content
@template.console.page(frame = frame, section = Section.SETTINGS, title = "Settings", lead = lead, actions = actions, content = @`
  <nav class="tabs" aria-label="Settings">
    @for(String tab : List.of("Members", "Invitations", "Tokens", "Credentials", "Plan policy", "Call policy", "Interface policies"))
      @if(!tab.equals("Invitations") || frame.may(Action.MANAGE_MEMBERS))
        @template.ui.tab(frame.url("/settings/" + tab.toLowerCase(Locale.ROOT).replace(' ', '-')), tab, tab.equals(current))
      @endif
    @endfor
  </nav>
  ${content}
`)
