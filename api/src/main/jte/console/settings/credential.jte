@import dev.sepia.api.console.Frame
@import dev.sepia.api.console.Section
@import dev.sepia.api.console.settings.CredentialForm
@import dev.sepia.core.credential.ProviderConnection
@import dev.sepia.core.credential.Purpose
@param Frame frame
@param CredentialForm form
@param ProviderConnection stored = null
!{String path = "/settings/credentials/" + (stored == null ? "new/" : stored.id() + "/replace/");}
@template.console.page(frame = frame, section = Section.SETTINGS, title = stored == null ? form.title() : "Replace " + stored.displayName(),
    lead = stored == null ? "No page ever shows these values again." : "What you give here takes the place of all that it holds. Its bindings stay.",
    trail = @`<a href="${frame.url("/settings/credentials")}">Credentials</a>`, content = @`
  @if(stored != null && CredentialForm.fitting(stored.purpose()).size() > 1)
    <nav class="tabs" aria-label="Ways to sign in">
      @for(CredentialForm other : CredentialForm.fitting(stored.purpose()))
        @template.ui.tab(frame.url(path + other.key()), other.title(), other.equals(form))
      @endfor
    </nav>
  @endif
  <section class="card narrow">
    @template.form(csrf = frame.csrf(), action = frame.url(path + form.key()), content = @`
      @if(stored == null)
        <label>Name <input name="name" required value="${frame.typed("name")}" autocomplete="off"></label>
        @if(form.kind() == Purpose.Kind.REGISTRY)
          <label>Host <input name="reach" required value="${frame.typed("reach")}" placeholder="registry.example.com"></label>
        @elseif(form.kind() != Purpose.Kind.PROVIDER)
          <label>URL prefix
            <input name="reach" required value="${frame.typed("reach")}" placeholder="${form.kind() == Purpose.Kind.GIT_SSH ? "ssh://git@" : "https://"}git.example.com/team">
            <small>It is sent only to repositories under this address.</small>
          </label>
        @elseif(form.open())
          <label>Provider <span class="note">(optional)</span> <input name="reach" value="${frame.typed("reach")}" placeholder="hetznercloud/hcloud"></label>
        @endif
      @else
        <p class="quiet">It now holds ${String.join(", ", stored.contents().envNames())}.</p>
      @endif
      @for(var field : form.fields())
        <label>${field.label()} <span class="note">${field.input() == CredentialForm.Input.FILE ? "the file's text" : ""}${field.required() ? "" : " (optional)"}</span>
          @if(field.input() == CredentialForm.Input.PLAIN)
            <input name="${field.name()}" required="${field.required()}" value="${frame.typed(field.name())}" autocomplete="off">
          @elseif(field.input() == CredentialForm.Input.SECRET)
            <input name="${field.name()}" required="${field.required()}" type="password" autocomplete="new-password">
          @else
            <textarea name="${field.name()}" required="${field.required()}" rows="5" autocomplete="off" spellcheck="false"></textarea>
          @endif
        </label>
      @endfor
      @if(form.open())
        @for(int row = 0; row < CredentialForm.OPEN_ROWS; row++)
          <div class="filters">
            <label>Variable ${row + 1} <input name="variable${row}" value="${frame.typed("variable" + row)}" autocomplete="off" spellcheck="false"></label>
            <label>Value ${row + 1} <input name="value${row}" type="password" autocomplete="new-password"></label>
          </div>
        @endfor
        <p class="quiet">Runs get them as environment variables. For more of them, or for files, use <code>sepia credentials</code>.</p>
      @endif
      <button>${stored == null ? "Store" : "Replace the values"}</button>
    `)
  </section>
`)
