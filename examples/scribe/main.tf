# Scribe runs on your own machine, so this module creates nothing. It turns what Sepia supplies into the command that starts it.

variable "url" {
  description = "Where server.mjs is to listen."
  type        = string
  default     = "http://127.0.0.1:7421"
}

variable "issuer_url" {
  description = "Where people sign in."
  type        = string
}

variable "client_id" {
  description = "The app's public OAuth client."
  type        = string
}

output "url" {
  value = var.url
}

output "start_command" {
  value = "node server.mjs ${var.url} ${var.issuer_url} ${var.client_id}"
}
