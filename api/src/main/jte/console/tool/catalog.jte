@import dev.sepia.api.console.Frame
@import dev.sepia.api.console.Section
@import dev.sepia.api.console.Words
@import dev.sepia.api.console.tool.Shelf
@import dev.sepia.core.access.Action
@import dev.sepia.core.storage.Page
@param Frame frame
@param Page<Shelf> shelves
@param String endpoint
@template.console.page(frame = frame, section = Section.TOOLS, title = "Tools", lead = "What your agents can call in this Workspace.", content = @`
  @template.console.tool.tabs(frame, "/tools")
  <section class="card">
    <h2>Connect an agent</h2>
    @template.ui.copy(endpoint)
    <p class="quiet">Give this address to any MCP client. It asks you to sign in, and then has the tools below.</p>
  </section>
  @if(shelves.items().isEmpty())
    @template.ui.empty(title = "You have no tools yet", content = @`
      <p>They come from the MCP servers that you are bound to. <a href="${frame.url("/why")}">Find out why one is missing</a>.</p>
    `)
  @endif
  @for(Shelf shelf : shelves.items())
    <h2>${shelf.server()}</h2>
    @if(!shelf.failure().isEmpty())
      <p class="problem">${shelf.failure()}</p>
    @endif
    @if(shelf.held() > 0)
      <p class="notice">
        Hidden until an admin's review: ${Words.count(shelf.held(), "tool")}.
        @if(frame.may(Action.ADMINISTER))<a href="${frame.url("/inbox/tools")}">Review</a>@endif
      </p>
    @endif
    @if(!shelf.tools().isEmpty())
      <table>
        <tbody>
          @for(var tool : shelf.tools())
            !{String name = tool.path("name").stringValue();}
            <tr>
              <td>
                <a href="${frame.url("/tools/" + name)}">${name}</a> @template.console.tool.hints(tool)
                <small class="clamped">${Words.visible(tool.path("description").stringValue(""))}</small>
              </td>
            </tr>
          @endfor
        </tbody>
      </table>
    @endif
  @endfor
  @template.ui.pager(frame, shelves)
`)
