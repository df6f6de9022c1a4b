@import dev.sepia.api.console.Frame
@import dev.sepia.api.console.Section
@import dev.sepia.core.launcher.FileHandler
@import dev.sepia.core.launcher.FileQuery
@import dev.sepia.core.storage.Page
@param Frame frame
@param FileQuery file
@param Page<FileHandler> handlers
@template.console.page(frame = frame, section = Section.APPS, title = "Apps", lead = "What you may open in this Workspace.", content = @`
  @template.console.launcher.tabs(frame = frame, files = true)
  <form class="filters" method="get">
    <label>File name <input name="fileName" value="${frame.typed("fileName")}" placeholder="plan.md"></label>
    <label>MIME type <input name="mimeType" value="${frame.typed("mimeType")}" placeholder="text/markdown"></label>
    <label>File id <input name="fileId" value="${frame.typed("fileId")}"></label>
    <button class="plain">Find apps</button>
  </form>
  @if(handlers.items().isEmpty())
    @template.ui.empty(title = file.fileName() == null && file.mimeType() == null ? "No app opens files for you yet" : "No app of yours opens this file", content = @`
      <p>A Capsule offers a file handler for certain extensions and MIME types.</p>
    `)
  @else
    @if(file.fileId() == null)
      <p class="quiet">Give the file's id to open it. Sepia stores no files: the id is the one by which the app finds it.</p>
    @endif
    <div class="tiles">
      @for(FileHandler handler : handlers.items())
        <div class="tile">
          @template.console.launcher.face(display = handler.display(), url = handler.url())
          <footer>
            <small>${String.join(" ", handler.extensions())} ${String.join(" ", handler.mimeTypes())}</small>
            @if(file.fileId() != null)
              <a class="button small" href="${handler.url()}" target="_blank" rel="noopener noreferrer">Open with ${handler.display().title()}</a>
            @endif
          </footer>
        </div>
      @endfor
    </div>
  @endif
  @template.ui.pager(frame = frame, page = handlers)
`)
