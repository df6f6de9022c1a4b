@param dev.sepia.core.launcher.Appearance display
@param String url
@template.ui.appIcon(icon = display.icon(), title = display.title())
<span>
  <strong>${display.title()}</strong>
  @if(display.description() != null)
    <span class="description">${display.description()}</span>
  @endif
  <small>${display.category() == null ? "" : display.category() + " · "}${java.net.URI.create(url).getRawAuthority()}</small>
</span>
