@import dev.sepia.api.console.Frame
@import dev.sepia.api.console.Section
@import dev.sepia.core.access.Action
@import dev.sepia.core.launcher.Launcher
@import dev.sepia.core.storage.Page
@param Frame frame
@param Page<Launcher> launchers
@template.console.page(frame = frame, section = Section.APPS, title = "Apps", lead = "What you may open in this Workspace.", content = @`
  @template.console.launcher.tabs(frame = frame, files = false)
  @if(launchers.items().isEmpty())
    @template.ui.empty(title = "No apps for you yet", content = @`
      <p>An app appears here once a Capsule offers it and you have been granted its use.</p>
      @if(frame.may(Action.PLAN))
        <a class="button" href="${frame.url("/install")}">Install from Git</a>
      @endif
    `)
  @else
    <div class="tiles">
      @for(Launcher app : launchers.items())
        <a class="tile" href="${app.url()}" target="_blank" rel="noopener noreferrer">
          @template.console.launcher.face(display = app.display(), url = app.url())
        </a>
      @endfor
    </div>
  @endif
  @template.ui.pager(frame = frame, page = launchers)
`)
