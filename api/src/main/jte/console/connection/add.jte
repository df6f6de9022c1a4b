@import dev.sepia.api.console.Frame
@import dev.sepia.api.console.Section
@param Frame frame
@template.console.page(frame = frame, section = Section.CONNECTIONS, title = "Add a server", trail = @`<a href="${frame.url("/connections")}">Connections</a>`, content = @`
  <div class="card narrow">
    @template.form(csrf = frame.csrf(), action = frame.url("/connections/new"), content = @`
      <label>Name in Sepia <input name="name" required value="${frame.typed("name")}" placeholder="tracker"><small>Its tools' names start with this.</small></label>
      @template.console.connection.role(chosen = frame.typed("role", "MEMBER"))
      @template.console.connection.server(frame = frame, automatic = "Find out from the server")
      <button>Add</button>
    `)
  </div>
`)
