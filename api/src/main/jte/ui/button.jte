@import dev.sepia.api.console.Frame
@param Frame frame
@param String path
@param String label
@param String kind = "plain"
@param String confirm = null
@template.form(csrf = frame.csrf(), action = frame.url(path), content = @`
  <button class="${kind}" data-confirm="${confirm}">${label}</button>
`)
