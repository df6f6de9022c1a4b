@import dev.sepia.api.console.Frame
@import dev.sepia.api.console.Section
@import dev.sepia.core.access.Action
@import dev.sepia.core.storage.Page
@import dev.sepia.gateway.connection.Connection
@param Frame frame
@param Page<Connection> connections
@template.console.page(frame = frame, section = Section.CONNECTIONS, title = "Connections", lead = "MCP servers elsewhere, whose reviewed tools join the gateway.", actions = @`
  @if(frame.may(Action.ADMINISTER))
    <a class="button" href="${frame.url("/connections/new")}">Add a server</a>
  @endif
`, content = @`
  @if(connections.items().isEmpty())
    @template.ui.empty(title = "No Connections yet", content = @`
      <p>An admin adds a server by its URL. Its tools then wait for review.</p>
    `)
  @else
    <table>
      <thead><tr><th>Server</th><th>Authentication</th><th>Least role</th></tr></thead>
      <tbody>
        @for(Connection connection : connections.items())
          <tr>
            <td><a href="${frame.url("/connections/" + connection.id())}">${connection.name()}</a><small>${connection.url().toString()}</small></td>
            <td data-label="Authentication">@template.console.connection.standing(connection = connection)</td>
            <td data-label="Least role">${connection.role().wireName()}</td>
          </tr>
        @endfor
      </tbody>
    </table>
  @endif
  @template.ui.pager(frame = frame, page = connections)
`)
