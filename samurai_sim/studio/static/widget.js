var L=class{centre=[0,0];scale=1;margin=28;#t=[0,0,1,1];#e=[0,0];#s=!0;constructor(t,e){this.svg=t,this.moved=e,this.watcher=new ResizeObserver(()=>this.#n()),this.
watcher.observe(t)}get frame(){let[t,e]=this.centre,[i,n]=this.#e.map(o=>o/2/this.scale);return[t-i,e-n,t+i,e+n]}get ready(){return this.#e[0]>0}lookAt(t,e=!1){
let i=`${t}`==`${this.#t}`;this.#t=t,(e||this.#s&&!i)&&this.fit()}fit(){let[t,e,i,n]=this.#t;this.centre=[(t+i)/2,(e+n)/2],this.scale=this.#i,this.#o(!0)}zoom(t,e=this.
centre){let i=this.#i/4,n=Math.max(i,Math.min(Math.max(4e3,i*8),this.scale*t)),o=this.scale/n;this.centre=[e[0]+(this.centre[0]-e[0])*o,e[1]+(this.centre[1]-e[1])*
o],this.scale=n,this.#o(!1)}bring(t,e){this.centre=[this.centre[0]+t[0]-e[0],this.centre[1]+t[1]-e[1]],this.#o(!1)}pointOf({clientX:t,clientY:e},i=this.svg.getBoundingClientRect()){
let[n,o,a,c]=this.frame;return[n+(t-i.left)/i.width*(a-n),c-(e-i.top)/i.height*(c-o)]}get#i(){let[t,e]=this.#e.map(c=>Math.max(c-2*this.margin,28)),[i,n,o,a]=this.#t;
return Math.min(t/(o-i),e/(a-n))}#n(){let{width:t,height:e}=this.svg.getBoundingClientRect();!t||!e||(this.#e=[t,e],this.#s?this.fit():this.#o(!1))}#o(t){if(this.#s=
t,!this.ready)return;let[e,i,n,o]=this.frame;this.svg.setAttribute("viewBox",`${e} ${-o} ${n-e} ${o-i}`),this.moved()}};var I="http://www.w3.org/2000/svg",E=new WeakMap;function m(s,t){let e=[...s.childNodes],i=t.map((a,c)=>{if(a===null)return e[c];let r=typeof a=="string"?void 0:
a[1]["data-key"],l=r?e.find(d=>z(d)===r):z(e[c])?void 0:e[c];return typeof a=="string"?W(l,a):F(l,a,s)}),n=new Set(i);for(let a of e)n.has(a)||a.remove();let o=s.
firstChild;for(let a of i)a===o?o=o.nextSibling:s.insertBefore(a,o)}function z(s){return s instanceof Element?E.get(s)?.["data-key"]:void 0}function b(s){let t=E.
get(s)??{};u(s)&&(s instanceof HTMLInputElement&&s.type==="checkbox"?s.checked="checked"in t:"value"in t&&s.value!==t.value&&(s.value=t.value))}function u(s){return s instanceof
HTMLInputElement||s instanceof HTMLSelectElement||s instanceof HTMLTextAreaElement}function h(s,t){return s.querySelector(t)}function W(s,t){return s instanceof
Text?(s.data!==t&&(s.data=t),s):new Text(t)}function F(s,[t,e,...i],n){let o=s instanceof Element&&s.localName===t?s:q(t,n),a=E.get(o)??{},c=u(o)&&o.matches("in\
put:focus, textarea:focus")&&o.value!==a.value;for(let r in a)r in e||o.removeAttribute(r);for(let r in e)e[r]!==a[r]&&o.setAttribute(r,e[r]);return E.set(o,e),
m(o,i),c||b(o),o}function q(s,t){return s==="svg"||t.namespaceURI===I?document.createElementNS(I,s):document.createElement(s)}var G=1e3;function C(s){let{root:t}=s,e=(r,l)=>s.send({...JSON.parse(r.dataset.send??""),...l});t.addEventListener("pointerdown",({target:r})=>s.closeMenus(r),{
capture:!0}),t.addEventListener("click",r=>{let{target:l,detail:d}=r,f=l instanceof Element&&l.closest("button");if(!f)return;let{act:w,once:g}=f.dataset;if(g!==
void 0&&d>1)return r.preventDefault();w&&s.act(w,f.dataset.with),f.dataset.send&&(s.closeMenus()&&s.svg.focus({preventScroll:!0}),f.dataset.meanwhile&&s.notices.
say(f.dataset.meanwhile),e(f))}),t.addEventListener("click",({target:r,clientX:l,clientY:d})=>{let f=r instanceof Element&&r.closest("[data-clicks]");if(!f)return;
let{left:w,top:g}=f.getBoundingClientRect();s.send({...JSON.parse(f.getAttribute("data-clicks")??""),at:[l-w,d-g]})}),document.addEventListener("paste",r=>{let{
focused:l}=s;!l||u(l)||s.state.sheet||(r.preventDefault(),s.send({do:"paste",text:r.clipboardData?.getData("text/plain")??""}))});let i=new WeakMap,n=0,o,a=()=>o?.
dispatchEvent(new Event("change",{bubbles:!0}));t.addEventListener("input",({target:r})=>{u(r)&&!i.has(r)&&i.set(r,r.dataset.send),r instanceof HTMLTextAreaElement&&
(o=r,n||=setTimeout(a,G))}),addEventListener("beforeunload",()=>{n&&a()});let c=!1;t.addEventListener("keydown",()=>{c=!0,setTimeout(()=>{c=!1})}),t.addEventListener(
"change",async({target:r})=>{if(!u(r)||!r.dataset.send||"adds"in r.dataset&&!r.value)return;clearTimeout(n),n=0;let l=r.value,d=r instanceof HTMLInputElement&&r.
type==="checkbox"?r.checked:l,f=JSON.parse(i.get(r)??r.dataset.send);i.delete(r),r instanceof HTMLSelectElement&&!c&&!s.state.sheet&&s.svg.focus({preventScroll:!0});
let g=!!(await s.send({...f,value:d}))?.error&&r.matches("textarea:focus, [type=text]:focus");r.ariaInvalid=g?"true":null,!g&&r.value===l&&b(r)}),t.addEventListener(
"focusout",({target:r})=>{u(r)&&(i.delete(r),r.hasAttribute("aria-invalid")&&(r.removeAttribute("aria-invalid"),b(r)))}),t.addEventListener("submit",async r=>{r.
preventDefault();let l=r.target;l.dataset.meanwhile&&s.notices.say(l.dataset.meanwhile),l.closest(".ss-menu")&&s.closeMenus()&&s.svg.focus({preventScroll:!0});let d=await e(
l,Object.fromEntries(new FormData(l,r.submitter)));d&&!d.error&&!("keeps"in l.dataset)&&l.reset()})}function R({name:s,type:t,base64:e}){let i=Uint8Array.from(atob(
e),o=>o.charCodeAt(0)),n=URL.createObjectURL(new Blob([i],{type:t}));Object.assign(document.createElement("a"),{href:n,download:s}).click(),setTimeout(()=>URL.revokeObjectURL(
n),6e4)}async function N(s){await navigator.clipboard.writeText(s)}var P=new Set(["freehand","river"]),k=class{#t=[0,0];constructor(t){this.camera=t}down(t){this.#t=t}move(t){this.camera.bring(this.#t,t)}up(){}cancel(){}},S=class{#t=null;#e=null;#s=null;#i=[];constructor(t){
this.studio=t}async down(t,e){let i={path:[t],panning:!1};this.#t=i,this.#s=null;let n=await this.studio.send({do:"press",at:t,free:e.altKey,more:e.shiftKey});i.
panning=n!==null&&!n.state.holding}move(t,e){let i=this.#t;if(i){if(i.path.push(t),i.panning)return this.studio.camera.bring(i.path[0],t);this.#s=t,this.studio.
send({do:"drag",at:t,free:e.altKey}),P.has(this.studio.tool)?this.#o(i.path):this.#n()}}up(){let t=this.#t;if(!t)return;let e=t.path.length>1;t.panning&&e?this.
cancel():this.studio.send({do:"release",stroke:e&&P.has(this.studio.tool)?t.path:null}),this.#t=null,this.#o([])}cancel(){this.studio.send({do:"cancel"}),this.#t=
null,this.#o([])}answered(t,e=this.#e?.at){this.#e=t.length&&e?{names:t,at:e}:null,this.#n()}#n(){let[t,e]=[this.#e,this.#s];for(let o of this.#i)o.removeAttribute(
"transform");if(this.#i=[],!t||!e)return;let i=t.names.map(CSS.escape).map(o=>`[data-name="${o}"], [data-follows="${o}"]`),n=`translate(${e[0]-t.at[0]||1e-5} ${e[1]-
t.at[1]})`;this.#i=[...this.studio.svg.querySelectorAll(i.join())];for(let o of this.#i)o.setAttribute("transform",n)}#o(t){let e=t.map(([i,n])=>`${i},${-n}`).join(
" ");m(h(this.studio.svg,".ss-ink"),e?[["polyline",{points:e}]]:[])}};var y={v:"select",f:"formation",c:"circle",b:"rectangle",p:"polygon",l:"freehand",w:"river",m:"ruler"},j={arrowleft:[-1,0],arrowright:[1,0],arrowup:[0,1],arrowdown:[
0,-1]};function H(s){s.root.addEventListener("keydown",t=>{if(t.key==="Enter"&&t.shiftKey&&s.host.embedded)return;t.stopPropagation();let e=J(t),i=t.ctrlKey||t.
metaKey?Z(s,e,t):V(s,e,t);i&&(t.preventDefault(),i())}),s.svg.addEventListener("keyup",t=>t.key==="Alt"&&t.preventDefault()),s.root.addEventListener("focusin",({
target:t})=>{s.host.embedded&&t instanceof Element&&t.setAttribute("data-lm-suppress-shortcuts","true")});for(let t of["keyup","focusout"])s.root.addEventListener(
t,()=>{s.pointer.spaceHeld=!1})}function J({key:s="",code:t=""}){return t==="Digit0"?"0":(/^[\p{L}\p{M}]$/u.test(s)&&!/\p{Script=Latin}/u.test(s)&&t.startsWith(
"Key")?t.slice(3):s).toLowerCase()}function Z(s,t,{target:e,shiftKey:i,altKey:n}){if(n)return;let o=u(e)&&e.matches("textarea, [type=text]")&&e.value!==e.getAttribute(
"value"),{sheet:a}=s.state,c={s:"save",y:"redo",z:i?"redo":"undo"}[t];if(c==="save"||c&&!o&&(!a||a.startsWith("desk")))return()=>{o&&(a?s.root:s.svg).focus({preventScroll:!0}),
s.send({do:c})};if(a||o)return;if(t==="d")return()=>s.send({do:"duplicate"});if(u(e))return;if(t==="a")return()=>s.send({do:"select_everything"});let r=e!==s.svg&&
!getSelection()?.isCollapsed;if((t==="c"||t==="x")&&!r)return()=>s.send({do:"copy_things",cut:t==="x"})}function V(s,t,{target:e,shiftKey:i,altKey:n}){if(!(s.state.
sheet&&t!=="escape")){if(t==="escape")return()=>Q(s,e);if(!(u(e)||n||s.pointer.held))return t==="enter"&&e===s.svg?()=>s.send({do:"finish"}):t in y?()=>s.use(y[t]):
t in j?()=>s.send({do:"nudge",way:j[t],fine:i}):t===" "&&e===s.svg?()=>Object.assign(s.pointer,{spaceHeld:!0}):{r:()=>s.send({do:"turn",way:i?-1:1}),n:()=>s.send(
{do:"select_next",way:i?-1:1}),s:()=>s.send({do:"choose_shooter"}),delete:()=>s.send({do:"delete"}),backspace:()=>s.send({do:"delete"}),"+":()=>s.act("zoom_in"),
"=":()=>s.act("zoom_in"),"-":()=>s.act("zoom_out"),0:()=>s.act("fit")}[t]}}function Q(s,t){let e=u(t)&&!t.closest(".ss-question");e&&b(t);let i=s.closeMenus();(s.
state.sheet?s.root:s.svg).focus({preventScroll:!0}),!(e||i)&&(s.pointer.held?s.pointer.cancel():s.tool!=="select"&&!s.state.sheet?s.use("select"):s.send({do:"di\
smiss"}))}var U={usual:2e3,long:15e3},tt=/^download|^show_(changes|impact|map)|^fight_duel|_figure$/,et=new Set(["drag","poll"]),O=class{view=Math.random().toString(36).slice(
2);health="well";#t=[];#e=0;#s=0;#i=!1;constructor(t,e){this.exchange=t,this.page=e}get idle(){return!this.#i}send(t){return et.has(t.do)&&this.#t.at(-1)?.request.
do===t.do&&this.#t.pop()?.done(null),new Promise(e=>{this.#t.push({request:{...this.page.context(),...t},done:e}),this.#n()})}async#n(){let t=this.#i?void 0:this.#t.
shift();if(!t)return;this.#i=!0;let e={...t.request,view:this.view,id:++this.#e,seen:this.#s},i=tt.test(e.do)?U.long:U.usual,n=setTimeout(()=>this.health==="wel\
l"&&this.#o("busy"),i),o=await this.exchange(e).catch(()=>null);clearTimeout(n),this.#s=o?e.id:0,this.#i=!1,this.#o(o?"well":"stopped"),this.#n(),o&&this.page.show(
o,e),t.done(o)}#o(t){t!==this.health&&(this.health=t,this.page.showHealth())}};var[B,st]=[2500,60],T=class{#t=0;#e=0;#s="";constructor(t){this.toast=h(t,".ss-toast"),this.banner=h(t,".ss-health")}say(t,e=!1,i=""){this.#s=i,Object.assign(this.
toast,{textContent:t,hidden:!1}).classList.toggle("ss-wrong",e),this.#t=e?performance.now():0,clearTimeout(this.#e),this.#e=setTimeout(()=>this.moveOn(),B+500+st*
t.length)}moveOn(t){(!this.#t||t===this.#s||performance.now()-this.#t>B)&&(this.toast.hidden=!0)}warn(t){Object.assign(this.banner,{textContent:t,hidden:!t})}};function K(s,t){let e=new Map,i=!1;function n(){let[a,c]=e.values();return{middle:{clientX:(a.clientX+c.clientX)/2,clientY:(a.clientY+c.clientY)/2},apart:Math.hypot(
a.clientX-c.clientX,a.clientY-c.clientY)||1}}function o(a){if(a.pointerType!=="touch")return;a.type==="pointerdown"&&a.isPrimary&&e.clear();let c=a.type==="poin\
termove"&&e.size===2&&n();if(a.type==="pointerup"||a.type==="pointercancel"?e.delete(a.pointerId):(a.type==="pointerdown"||e.has(a.pointerId))&&e.set(a.pointerId,
a),c){let[r,{middle:l,apart:d}]=[s.pointOf(c.middle),n()];s.zoom(d/c.apart,r),s.bring(r,s.pointOf(l))}e.size>1&&!i&&t(),(i||e.size>1)&&a.stopImmediatePropagation(),
i=e.size>(i?0:1)}for(let a of["pointerdown","pointermove","pointerup","pointercancel"])s.svg.addEventListener(a,o,{capture:!0})}var it=3,nt=[1,33,400],_=class{spaceHeld=!1;#t=null;constructor(t){this.studio=t;let{svg:e,camera:i}=t;K(i,()=>this.cancel()),e.addEventListener("pointerdown",n=>this.#e(
n)),e.addEventListener("pointermove",n=>this.#s(n)),e.addEventListener("pointerup",n=>this.#i(n)),e.addEventListener("pointercancel",()=>this.cancel()),e.addEventListener(
"dblclick",n=>t.send({do:"double_click",at:i.pointOf(n)})),e.addEventListener("wheel",n=>this.#n(n),{passive:!1});for(let n of["contextmenu","mousedown","dblcli\
ck"])e.addEventListener(n,D)}get held(){return this.#t!==null}cancel(){this.#t?.gesture.cancel(),this.#t=null}#e(t){let{studio:e}=this;if(this.#t)return;e.svg.focus(
{preventScroll:!0});let n=t.button!==0||this.spaceHeld||e.link.health!=="well"?new k(e.camera):e.tool==="picture"?e.tracing:e.edit;e.svg.setPointerCapture(t.pointerId),
this.#t={gesture:n,start:t,moved:!1,box:e.svg.getBoundingClientRect()},n.down(e.camera.pointOf(t),t)}#s(t){let{studio:e}=this,[i,n]=[this.#t,e.camera.pointOf(t,
this.#t?.box)];if(!i){e.state.holding&&e.tool!=="select"&&e.send({do:"drag",at:n,free:t.altKey});return}if(t.pointerId===i.start.pointerId){if(!t.buttons)return this.#i(
t);i.moved||=Math.hypot(t.clientX-i.start.clientX,t.clientY-i.start.clientY)>=it,i.moved&&i.gesture.move(n,t)}}#i(t){let e=this.#t;e?.start.pointerId===t.pointerId&&
(e.gesture.up(this.studio.camera.pointOf(t),t),this.#t=null)}#n(t){let{camera:e,host:i,root:n}=this.studio,o=t.ctrlKey||t.metaKey;if(i.embedded&&!o&&!n.matches(
":focus-within")||(D(t),this.#t))return;let a=Math.max(-120,Math.min(120,t.deltaY*nt[t.deltaMode])),c=o&&Math.abs(a)<50?.01:.002;e.zoom(Math.exp(-a*c),e.pointOf(
t))}};function D(s){s.preventDefault(),s.stopPropagation()}var p=(s,t="div")=>[t,{"data-part":s}],v=(s,...t)=>["div",{class:`ss-${s}`},...t],Y=s=>["span",{class:"ss-icon","data-icon":s,"aria-hidden":"true"}];function X(s){
let t=v("zoom",...["zoom_out","zoom_in","fit"].map(e=>M(s,e)));return[["header",{class:"ss-bar"},p("bar"),M(s,"panel",{"aria-expanded":"true"})],["nav",{class:"\
ss-tools","aria-label":s.tools},...ot(s)],v("stage",rt(s),at(s)),["aside",{class:"ss-side"},...ct(s)],["footer",{class:"ss-foot"},p("legend"),v("hint"),p("reado\
ut"),t],p("keys"),p("desk"),p("sheet"),["aside",{class:"ss-handbook","aria-label":s.help},M(s,"close_help"),v("handbook-text")],["div",{class:"ss-toast",role:"s\
tatus",hidden:""}]]}function M(s,t,e){return["button",{type:"button","data-act":t,"aria-label":s[t],title:s[t],...e},Y(t)]}function ot(s){let t=e=>{let i=Object.
keys(y).find(o=>y[o]===e);return["button",{type:"button",title:s[`${e}_tip`]+(i?` (${i.toUpperCase()})`:""),"data-act":"use","data-with":e},Y(e),s[e]]};return[...[
"select","formation"].map(t),["hr",{}],...["circle","rectangle","polygon","freehand","river"].map(t),["hr",{}],...["ruler","picture"].map(t)]}function rt(s){return[
"svg",{class:"ss-table",tabindex:"0",role:"application","aria-label":s.table_view},p("picture","g"),["g",{class:"ss-traced"}],p("overlay","g"),["g",{class:"ss-i\
nk"}]]}function at(s){let t=(i,n,o,a)=>["label",{},s[i],["input",{type:"range",name:i,min:n,max:o,value:a,step:"any"}]],e=v("tracing",["input",{type:"file",accept:"\
image/*",hidden:"","aria-label":s.choose_picture}],["button",{type:"button","data-act":"choose_picture"},s.choose_picture],t("size","-2","2","0"),t("opacity","0\
.1","0.9","0.45"),["button",{type:"button","data-act":"remove_picture"},s.remove_picture]);return v("top",p("pen"),e,p("prompt"))}function ct(s){let t=["ruling",
"play","cases","table","rules","fairness","history"],e=o=>["button",{type:"button",role:"tab","data-act":"tab","data-with":o},s[o]],i=o=>["div",{"data-part":o,role:"\
tabpanel","aria-label":s[o]}],n=["selection","broken","impact"].map(o=>p(o));return[["div",{class:"ss-tabs",role:"tablist"},...t.map(e)],...t.map(i),...n]}var $=class{#t="";#e=[0,0];#s=[0,0];constructor(t){this.studio=t,this.bar=h(t.root,".ss-tracing"),this.bar.addEventListener("input",()=>this.#n()),this.chooser=
h(this.bar,"[type=file]"),this.chooser.addEventListener("change",()=>this.#i())}get empty(){return!this.#t}remove(){URL.revokeObjectURL(this.#t),this.#t="",this.#n()}down(t){
this.#s=[t[0]-this.#e[0],t[1]-this.#e[1]]}move(t){this.#e=[t[0]-this.#s[0],t[1]-this.#s[1]],this.#n()}up(){}cancel(){}async#i(){let t=this.chooser.files?.[0];if(!t)
return;let e=Object.assign(new Image,{src:URL.createObjectURL(t)});this.chooser.value="";try{await e.decode()}catch{return URL.revokeObjectURL(e.src),this.studio.
notices.say(this.studio.words.not_a_picture,!0)}this.remove(),this.#t=e.src,this.#e=[0,0],this.#n()}#n(){let[t,e]=["size","opacity"].map(d=>Number(h(this.bar,`[\
name=${d}]`).value)),[i,n]=this.studio.state.table,[o,a]=[i*2**t,n*2**t],[c,r]=[this.#e[0]+(i-o)/2,-this.#e[1]-(n+a)/2],l={x:`${c}`,y:`${r}`,width:`${o}`,height:`${a}`,
opacity:`${e}`};m(h(this.studio.svg,".ss-traced"),this.empty?[]:[["image",{href:this.#t,...l}]]),this.studio.root.classList.toggle("ss-has-picture",!this.empty)}};var x={working:120,resting:1e3,afterZoom:80},lt=["select","ruler"],A=class{state={title:"",lang:"",table:[1,1],extent:[0,0,1,1],tool:"select",working:!1,holding:!1,
sliding:[]};revision=-1;tool="select";#t=0;#e=!1;#s=!1;constructor(t,e){this.host=e,this.words=e.words,this.root=Object.assign(document.createElement("div"),{className:"\
ss-studio",tabIndex:-1}),this.root.classList.toggle("ss-embedded",e.embedded),m(this.root,[...X(e.words),["div",{class:"ss-health",role:"alert",hidden:""}]]),t.
append(this.root),this.svg=h(this.root,".ss-table"),this.notices=new T(this.root),this.camera=new L(this.svg,()=>this.#r(x.afterZoom,!0)),this.link=new O(e.exchange,
{context:()=>this.#i(),show:(i,n)=>this.#n(i,n),showHealth:()=>this.#f()}),this.edit=new S(this),this.tracing=new $(this),this.pointer=new _(this),H(this),C(this),
this.#a(),this.act("tab","ruling"),this.send({do:"open"})}get focused(){let{activeElement:t}=this.root.getRootNode();return t&&this.root.contains(t)?t:null}send(t){
return t.do!=="poll"&&(this.root.ariaBusy="true"),this.link.send(t)}use(t){!lt.includes(t)&&this.root.dataset.tab==="play"&&this.act("tab","ruling"),this.tool=t,
this.#a(),this.send({do:"use",tool:t}),this.svg.focus({preventScroll:!0}),t==="picture"&&this.tracing.empty&&this.act("choose_picture")}act(t,e){({use:()=>this.
use(e??"select"),tab:()=>{this.#c("tab","aria-selected",e??""),e==="play"&&this.tool!=="select"&&this.use("select"),this.#a(),this.revision>=0&&this.refresh()},
panel:()=>this.#u(!this.root.classList.contains("ss-folded")),help:()=>this.#l(!this.root.classList.contains("ss-helping")),close_help:()=>this.#l(!1),zoom_in:()=>this.
camera.zoom(1.4),zoom_out:()=>this.camera.zoom(.7142857142857143),fit:()=>this.camera.fit(),choose_picture:()=>this.tracing.chooser.click(),remove_picture:()=>this.
tracing.remove()})[t]()}closeMenus(t){let e=[...this.root.querySelectorAll(".ss-menu[open]")];for(let i of e)t instanceof Node&&i.contains(t)||i.removeAttribute(
"open");return e.length>0}refresh(){this.#e=!0,this.#r(x.afterZoom,!0)}close(){this.#s=!0,this.camera.watcher.disconnect(),this.root.remove()}#i(){let{camera:t}=this;
return this.#e=!1,{...t.ready&&this.revision>=0?{frame:t.frame,scale:t.scale}:{},held:this.pointer.held,tab:this.root.dataset.tab}}#n(t,e){let{focused:i}=this;for(let[
a,c]of Object.entries(t.parts))m(h(this.root,`[data-part=${a}]`),[c]);let n=t.state.sheet?this.root:this.svg;i&&(!i.isConnected||i.matches(":disabled"))&&n.focus(
{preventScroll:!0});let o=t.state.file!==this.state.file||`${t.state.table}`!=`${this.state.table}`;this.#o(t.state),this.state=t.state,this.revision=t.revision,
this.root.lang!==t.state.lang&&(this.root.lang=t.state.lang),this.edit.answered(t.state.sliding,e.at),this.link.idle&&this.tool!==t.state.tool&&(this.tool=t.state.
tool,this.#a()),this.pointer.held||this.camera.lookAt(t.state.extent,o),this.#h(e)||this.#e?this.refresh():this.#r(t.state.working?x.working:x.resting,t.state.working),
this.host.shown?.(t.state),t.parts.prompt&&this.notices.moveOn(),this.#d(t,e)}#o({file:t,sheet:e=""}){if(t!==this.state.file)this.tracing.remove();else if(e===(this.
state.sheet??""))return;this.root.classList.toggle("ss-covered",!!e);let i=h(this.root,`[data-part=${e.startsWith("desk")?"desk":"sheet"}]`);Object.assign(i,{scrollTop:0,
tabIndex:-1}),(e?i:this.svg).focus({preventScroll:!0})}#h(t){return this.camera.ready&&`${t.frame}`!=`${this.camera.frame}`}#d({error:t,message:e,download:i,clipboard:n,
focus:o,top:a},c){if(t||e?this.notices.say(t??e??"",!!t,c.do):c.do!=="poll"&&this.notices.moveOn(c.do),i&&R(i),n&&N(n).catch(()=>this.notices.say(this.words.clipboard_refused,
!0)),a&&(h(this.root,`[data-part=${a}]`).scrollTop=0),!o)return;let r=h(this.root,o);for(let l=r?.closest("details");l;l=l.parentElement.closest("details"))l.open=
!0;r?.focus(),r?.select?.()}#r(t,e){clearTimeout(this.#t),this.root.ariaBusy=`${e||!this.link.idle}`,!this.#s&&(this.#t=setTimeout(()=>{let i=!document.hidden&&
(!this.host.embedded||this.root.matches(":hover, :focus-within"));this.link.idle&&(e||i)?this.send({do:"poll"}):this.#r(t,e)},t))}#f(){let{health:t}=this.link;this.
notices.warn(this.words[`${t}_${this.host.embedded?"kernel":"server"}`]??""),this.root.dataset.health=t,t==="stopped"&&this.edit.answered([]),this.#r(x.resting,
!1)}#a(){this.#c("use","aria-pressed",this.tool);let t=this.root.dataset.tab==="play"&&this.tool==="select";h(this.root,".ss-hint").textContent=this.words[`${t?
"play":this.tool}_hint`]}#c(t,e,i){this.root.dataset[t]=i;for(let n of this.root.querySelectorAll(`[data-act=${t}][data-with]`))n.setAttribute(e,`${n.getAttribute(
"data-with")===i}`)}async#l(t){this.root.classList.toggle("ss-helping",t);let e=h(this.root,".ss-handbook-text"),i=t&&!e.hasChildNodes()&&(await this.send({do:"\
guide"}))?.guide;i&&m(e,[i])}#u(t){this.root.classList.toggle("ss-folded",t),h(this.root,"[data-act=panel]").setAttribute("aria-expanded",`${!t}`)}};var ht=3e4;function dt({model:s,el:t}){let e,i=a=>new Promise((c,r)=>{e={id:a.id,resolve:c},setTimeout(r,ht),s.send(a)});function n(a){a.view!==o.link.view?a.revision!==
o.revision&&o.refresh():a.id===e?.id&&e.resolve(a)}s.on("msg:custom",n);let o=new A(t,{exchange:i,words:s.get("words"),embedded:!0});return()=>{s.off("msg:custo\
m",n),s.send({do:"leave",view:o.link.view}),o.close()}}var Dt={render:dt};export{Dt as default};
