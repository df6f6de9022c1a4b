@import dev.sepia.api.console.Frame
@import dev.sepia.api.console.Seat
@import dev.sepia.api.console.Section
@param Frame frame
@param Section section
<aside class="sidebar">
  <a class="brand" href="${frame.url("")}"><img src="/assets/sepia.svg" alt="">Sepia</a>
  <details class="menu switcher">
    <summary aria-label="Workspace: ${frame.seat().workspace().displayName()}"><span>${frame.seat().workspace().displayName()}</span></summary>
    <div>
      @for(var workspace : frame.workspaces())
        <a href="${Seat.home(workspace)}" aria-current="${workspace.equals(frame.seat().workspace()) ? "true" : null}">${workspace.displayName()}</a>
      @endfor
    </div>
  </details>
  <nav aria-label="Sections">
    @for(Section entry : Section.values())
      <a href="${frame.url(entry.path)}" aria-current="${entry == section ? "page" : null}" data-icon="${entry.label}">
        ${entry.label}
        @if(entry == Section.INBOX)<span hidden hx-get="${frame.url("/inbox/count")}" hx-trigger="load" hx-swap="outerHTML"></span>@endif
      </a>
    @endfor
  </nav>
  @if(!frame.sidebar().isEmpty())
    <nav class="pinned" aria-label="Pinned apps">
      @for(var app : frame.sidebar())
        <a href="${app.url()}" target="_blank" rel="noopener noreferrer">@template.ui.appIcon(icon = app.icon(), title = app.label())<span>${app.label()}</span></a>
      @endfor
    </nav>
  @endif
  <a class="person" href="/account" data-icon="Account"><span>${frame.person()}</span></a>
</aside>
