require "glut"
local animate = require "support.animate"
local content = require "support.content"

local PIXELS_AT_ONE = content.RADIUS * 360 / math.tan(math.rad(30))

-- Round to within 0.45 pixels, as the toolkit's balls are. The eye is given in the model's own space.
local function ball(item, eye_x, eye_z)
  local distance = math.sqrt((item.x - eye_x) ^ 2 + (item.y - content.eye[2]) ^ 2 + (item.z - eye_z) ^ 2)
  local stacks = math.ceil(math.pi / 2 * math.sqrt(PIXELS_AT_ONE / distance / 0.45))
  glutSolidSphere(content.RADIUS, 2 * stacks, stacks)
end

animate(function(frame)
  gluLookAt(content.eye[1], content.eye[2], content.eye[3], 0, 0, 0, 0, 1, 0)
  glRotatef(frame, 0, 1, 0)
  local eye_x, eye_z = -content.eye[3] * math.sin(math.rad(frame)), content.eye[3] * math.cos(math.rad(frame))
  for _, item in ipairs(content.items) do
    glPushMatrix()
    glTranslatef(item.x, item.y, item.z)
    glColor3f(item.red, item.green, item.blue)
    if not item.boxes then ball(item, eye_x, eye_z) end
    for i = 1, item.boxes and #item.boxes or 0 do
      local box = item.boxes[i]
      glPushMatrix()
      glTranslatef(box[1], box[2], box[3])
      glScalef(box[4], box[5], box[6])
      glutSolidCube(1)
      glPopMatrix()
    end
    glPopMatrix()
  end
end, 200, { GL_LIGHTING, GL_LIGHT0, GL_COLOR_MATERIAL, GL_NORMALIZE })
