var y=class{centre=[0,0];scale=1;margin=28;#t=[0,0,1,1];#e=[0,0];#s=!0;constructor(t,e){this.svg=t,this.moved=e,this.watcher=new ResizeObserver(()=>this.#n()),this.
watcher.observe(t)}get frame(){let[t,e]=this.centre,[i,o]=this.#e.map(a=>a/2/this.scale);return[t-i,e-o,t+i,e+o]}get ready(){return this.#e[0]>0}lookAt(t,e=!1){
let i=`${t}`==`${this.#t}`;this.#t=t,(e||this.#s&&!i)&&this.fit()}fit(){let[t,e,i,o]=this.#t;this.centre=[(t+i)/2,(e+o)/2],this.scale=this.#i,this.#o(!0)}zoom(t,e=this.
centre){let i=this.#i/4,o=Math.max(i,Math.min(Math.max(4e3,i*8),this.scale*t)),a=this.scale/o;this.centre=[e[0]+(this.centre[0]-e[0])*a,e[1]+(this.centre[1]-e[1])*
a],this.scale=o,this.#o(!1)}bring(t,e){this.centre=[this.centre[0]+t[0]-e[0],this.centre[1]+t[1]-e[1]],this.#o(!1)}pointOf({clientX:t,clientY:e},i=this.svg.getBoundingClientRect()){
let[o,a,n,r]=this.frame;return[o+(t-i.left)/i.width*(n-o),r-(e-i.top)/i.height*(r-a)]}get#i(){let[t,e]=this.#e.map(r=>Math.max(r-2*this.margin,28)),[i,o,a,n]=this.#t;
return Math.min(t/(a-i),e/(n-o))}#n(){let{width:t,height:e}=this.svg.getBoundingClientRect();!t||!e||(this.#e=[t,e],this.#s?this.fit():this.#o(!1))}#o(t){if(this.#s=
t,!this.ready)return;let[e,i,o,a]=this.frame;this.svg.setAttribute("viewBox",`${e} ${-a} ${o-e} ${a-i}`),this.moved()}};var M="http://www.w3.org/2000/svg",x=new WeakMap;function p(s,t){let e=[...s.childNodes],i=t.map((n,r)=>{if(n===null)return e[r];let c=typeof n=="string"?void 0:
n[1]["data-key"],l=c?e.find(f=>C(f)===c):C(e[r])?void 0:e[r];return typeof n=="string"?F(l,n):q(l,n,s)}),o=new Set(i);for(let n of e)o.has(n)||n.remove();let a=s.
firstChild;for(let n of i)n===a?a=a.nextSibling:s.insertBefore(n,a)}function C(s){return s instanceof Element?x.get(s)?.["data-key"]:void 0}function g(s){let t=x.
get(s)??{};d(s)&&(s instanceof HTMLInputElement&&s.type==="checkbox"?s.checked="checked"in t:"value"in t&&s.value!==t.value&&(s.value=t.value))}function d(s){return s instanceof
HTMLInputElement||s instanceof HTMLSelectElement||s instanceof HTMLTextAreaElement}function h(s,t){return s.querySelector(t)}function F(s,t){return s instanceof
Text?(s.data!==t&&(s.data=t),s):new Text(t)}function q(s,[t,e,...i],o){let a=s instanceof Element&&s.localName===t?s:J(t,o),n=x.get(a)??{},r=d(a)&&a.matches("in\
put:focus, textarea:focus")&&a.value!==n.value;for(let c in n)c in e||a.removeAttribute(c);for(let c in e)e[c]!==n[c]&&a.setAttribute(c,e[c]);return x.set(a,e),
p(a,i),r||g(a),a}function J(s,t){return s==="svg"||t.namespaceURI===M?document.createElementNS(M,s):document.createElement(s)}var G=1e3;function z(s){let{root:t}=s,e=(n,r)=>s.send({...JSON.parse(n.dataset.send??""),...r});t.addEventListener("pointerdown",({target:n})=>s.closeMenus(n),{
capture:!0}),t.addEventListener("click",n=>{let{target:r,detail:c}=n,l=r instanceof Element&&r.closest("button");if(!l)return;let{act:f,once:m}=l.dataset;if(m!==
void 0&&c>1)return n.preventDefault();f&&s.act(f,l.dataset.with),l.dataset.send&&(s.closeMenus()&&s.svg.focus({preventScroll:!0}),l.dataset.meanwhile&&s.notices.
say(l.dataset.meanwhile),e(l))}),t.addEventListener("click",({target:n,clientX:r,clientY:c})=>{let l=n instanceof Element&&n.closest("[data-clicks]");if(!l)return;
let{left:f,top:m}=l.getBoundingClientRect();s.send({...JSON.parse(l.getAttribute("data-clicks")??""),at:[r-f,c-m]})}),document.addEventListener("paste",n=>{let{
focused:r}=s;!r||d(r)||s.state.sheet||(n.preventDefault(),s.send({do:"paste",text:n.clipboardData?.getData("text/plain")??""}))});let i=new WeakMap,o=0;t.addEventListener(
"input",({target:n})=>{d(n)&&!i.has(n)&&i.set(n,n.dataset.send),n instanceof HTMLTextAreaElement&&(o||=setTimeout(()=>n.dispatchEvent(new Event("change",{bubbles:!0})),
G))});let a=!1;t.addEventListener("keydown",()=>{a=!0,setTimeout(()=>{a=!1})}),t.addEventListener("change",async({target:n})=>{if(!d(n)||!n.dataset.send||"adds"in
n.dataset&&!n.value)return;clearTimeout(o),o=0;let r=n.value,c=n instanceof HTMLInputElement&&n.type==="checkbox"?n.checked:r,l=JSON.parse(i.get(n)??n.dataset.send);
i.delete(n),n instanceof HTMLSelectElement&&!a&&!s.state.sheet&&s.svg.focus({preventScroll:!0});let m=!!(await s.send({...l,value:c}))?.error&&n.matches("textar\
ea:focus, [type=text]:focus");n.ariaInvalid=m?"true":null,!m&&n.value===r&&g(n)}),t.addEventListener("focusout",({target:n})=>{d(n)&&(i.delete(n),n.hasAttribute(
"aria-invalid")&&(n.removeAttribute("aria-invalid"),g(n)))}),t.addEventListener("submit",async n=>{n.preventDefault();let r=n.target;r.dataset.meanwhile&&s.notices.
say(r.dataset.meanwhile),r.closest(".ss-menu")&&s.closeMenus()&&s.svg.focus({preventScroll:!0});let c=await e(r,Object.fromEntries(new FormData(r,n.submitter)));
c&&!c.error&&!("keeps"in r.dataset)&&r.reset()})}function I({name:s,type:t,base64:e}){let i=Uint8Array.from(atob(e),a=>a.charCodeAt(0)),o=URL.createObjectURL(new Blob(
[i],{type:t}));Object.assign(document.createElement("a"),{href:o,download:s}).click(),setTimeout(()=>URL.revokeObjectURL(o),6e4)}async function R(s){await navigator.
clipboard.writeText(s)}var N=new Set(["freehand","river"]),L=class{#t=[0,0];constructor(t){this.camera=t}down(t){this.#t=t}move(t){this.camera.bring(this.#t,t)}up(){}cancel(){}},E=class{#t=null;#e=null;#s=null;#i=[];constructor(t){
this.studio=t}async down(t,e){let i={path:[t],panning:!1};this.#t=i,this.#s=null;let o=await this.studio.send({do:"press",at:t,free:e.altKey,more:e.shiftKey});i.
panning=o!==null&&!o.state.holding}move(t,e){let i=this.#t;if(i){if(i.path.push(t),i.panning)return this.studio.camera.bring(i.path[0],t);this.#s=t,this.studio.
send({do:"drag",at:t,free:e.altKey}),N.has(this.studio.tool)?this.#o(i.path):this.#n()}}up(){let t=this.#t;if(!t)return;let e=t.path.length>1;t.panning&&e?this.
cancel():this.studio.send({do:"release",stroke:e&&N.has(this.studio.tool)?t.path:null}),this.#t=null,this.#o([])}cancel(){this.studio.send({do:"cancel"}),this.#t=
null,this.#o([])}answered(t,e=this.#e?.at){this.#e=t.length&&e?{names:t,at:e}:null,this.#n()}#n(){let[t,e]=[this.#e,this.#s];for(let a of this.#i)a.removeAttribute(
"transform");if(this.#i=[],!t||!e)return;let i=t.names.map(CSS.escape).map(a=>`[data-name="${a}"], [data-follows="${a}"]`),o=`translate(${e[0]-t.at[0]||1e-5} ${e[1]-
t.at[1]})`;this.#i=[...this.studio.svg.querySelectorAll(i.join())];for(let a of this.#i)a.setAttribute("transform",o)}#o(t){let e=t.map(([i,o])=>`${i},${-o}`).join(
" ");p(h(this.studio.svg,".ss-ink"),e?[["polyline",{points:e}]]:[])}};var w={v:"select",f:"formation",c:"circle",b:"rectangle",p:"polygon",l:"freehand",w:"river",m:"ruler"},j={arrowleft:[-1,0],arrowright:[1,0],arrowup:[0,1],arrowdown:[
0,-1]};function P(s){s.root.addEventListener("keydown",t=>{if(t.key==="Enter"&&t.shiftKey&&s.host.embedded)return;t.stopPropagation();let e=Z(t),i=t.ctrlKey||t.
metaKey?V(s,e,t):Q(s,e,t);i&&(t.preventDefault(),i())}),s.svg.addEventListener("keyup",t=>t.key==="Alt"&&t.preventDefault()),s.root.addEventListener("focusin",({
target:t})=>{s.host.embedded&&t instanceof Element&&t.setAttribute("data-lm-suppress-shortcuts","true")});for(let t of["keyup","focusout"])s.root.addEventListener(
t,()=>{s.pointer.spaceHeld=!1})}function Z({key:s="",code:t=""}){return t==="Digit0"?"0":(/^[\p{L}\p{M}]$/u.test(s)&&!/\p{Script=Latin}/u.test(s)&&t.startsWith(
"Key")?t.slice(3):s).toLowerCase()}function V(s,t,{target:e,shiftKey:i,altKey:o}){if(o)return;let a=d(e)&&e.matches("textarea, [type=text]")&&e.value!==e.getAttribute(
"value"),{sheet:n}=s.state,r={s:"save",y:"redo",z:i?"redo":"undo"}[t];if(r==="save"||r&&!a&&(!n||n.startsWith("desk")))return()=>{a&&(n?s.root:s.svg).focus({preventScroll:!0}),
s.send({do:r})};if(n||a)return;if(t==="d")return()=>s.send({do:"duplicate"});if(d(e))return;if(t==="a")return()=>s.send({do:"select_everything"});let c=e!==s.svg&&
!getSelection()?.isCollapsed;if((t==="c"||t==="x")&&!c)return()=>s.send({do:"copy_things",cut:t==="x"})}function Q(s,t,{target:e,shiftKey:i,altKey:o}){if(!(s.state.
sheet&&t!=="escape")){if(t==="escape")return()=>tt(s,e);if(!(d(e)||o||s.pointer.held))return t==="enter"&&e===s.svg?()=>s.send({do:"finish"}):t in w?()=>s.use(w[t]):
t in j?()=>s.send({do:"nudge",way:j[t],fine:i}):t===" "&&e===s.svg?()=>Object.assign(s.pointer,{spaceHeld:!0}):{r:()=>s.send({do:"turn",way:i?-1:1}),n:()=>s.send(
{do:"select_next",way:i?-1:1}),s:()=>s.send({do:"choose_shooter"}),delete:()=>s.send({do:"delete"}),backspace:()=>s.send({do:"delete"}),"+":()=>s.act("zoom_in"),
"=":()=>s.act("zoom_in"),"-":()=>s.act("zoom_out"),0:()=>s.act("fit")}[t]}}function tt(s,t){let e=d(t)&&!t.closest(".ss-question");e&&g(t);let i=s.closeMenus();
(s.state.sheet?s.root:s.svg).focus({preventScroll:!0}),!(e||i)&&(s.pointer.held?s.pointer.cancel():s.tool!=="select"&&!s.state.sheet?s.use("select"):s.send({do:"\
dismiss"}))}var U={usual:2e3,long:15e3},et=/^download|^show_(changes|impact|map)|^fight_duel|_figure$/,st=new Set(["drag","poll"]),k=class{view=Math.random().toString(36).slice(
2);health="well";#t=[];#e=0;#s=0;#i=!1;constructor(t,e){this.exchange=t,this.page=e}get idle(){return!this.#i}send(t){return st.has(t.do)&&this.#t.at(-1)?.request.
do===t.do&&this.#t.pop()?.done(null),new Promise(e=>{this.#t.push({request:{...this.page.context(),...t},done:e}),this.#n()})}async#n(){let t=this.#i?void 0:this.#t.
shift();if(!t)return;this.#i=!0;let e={...t.request,view:this.view,id:++this.#e,seen:this.#s},i=et.test(e.do)?U.long:U.usual,o=setTimeout(()=>this.health==="wel\
l"&&this.#o("busy"),i),a=await this.exchange(e).catch(()=>null);clearTimeout(o),this.#s=a?e.id:0,this.#i=!1,this.#o(a?"well":"stopped"),this.#n(),a&&this.page.show(
a,e),t.done(a)}#o(t){t!==this.health&&(this.health=t,this.page.showHealth())}};var[H,it]=[2500,60],S=class{#t=0;#e=0;#s="";constructor(t){this.toast=h(t,".ss-toast"),this.banner=h(t,".ss-health")}say(t,e=!1,i=""){this.#s=i,Object.assign(this.
toast,{textContent:t,hidden:!1}).classList.toggle("ss-wrong",e),this.#t=e?performance.now():0,clearTimeout(this.#e),this.#e=setTimeout(()=>this.moveOn(),H+500+it*
t.length)}moveOn(t){(!this.#t||t===this.#s||performance.now()-this.#t>H)&&(this.toast.hidden=!0)}warn(t){Object.assign(this.banner,{textContent:t,hidden:!t})}};function B(s,t){let e=new Map,i=!1;function o(){let[n,r]=e.values();return{middle:{clientX:(n.clientX+r.clientX)/2,clientY:(n.clientY+r.clientY)/2},apart:Math.hypot(
n.clientX-r.clientX,n.clientY-r.clientY)||1}}function a(n){if(n.pointerType!=="touch")return;n.type==="pointerdown"&&n.isPrimary&&e.clear();let r=n.type==="poin\
termove"&&e.size===2&&o();if(n.type==="pointerup"||n.type==="pointercancel"?e.delete(n.pointerId):(n.type==="pointerdown"||e.has(n.pointerId))&&e.set(n.pointerId,
n),r){let[c,{middle:l,apart:f}]=[s.pointOf(r.middle),o()];s.zoom(f/r.apart,c),s.bring(c,s.pointOf(l))}e.size>1&&!i&&t(),(i||e.size>1)&&n.stopImmediatePropagation(),
i=e.size>(i?0:1)}for(let n of["pointerdown","pointermove","pointerup","pointercancel"])s.svg.addEventListener(n,a,{capture:!0})}var nt=3,ot=[1,33,400],T=class{spaceHeld=!1;#t=null;constructor(t){this.studio=t;let{svg:e,camera:i}=t;B(i,()=>this.cancel()),e.addEventListener("pointerdown",o=>this.#e(
o)),e.addEventListener("pointermove",o=>this.#s(o)),e.addEventListener("pointerup",o=>this.#i(o)),e.addEventListener("pointercancel",()=>this.cancel()),e.addEventListener(
"dblclick",o=>t.send({do:"double_click",at:i.pointOf(o)})),e.addEventListener("wheel",o=>this.#n(o),{passive:!1});for(let o of["contextmenu","mousedown","dblcli\
ck"])e.addEventListener(o,K)}get held(){return this.#t!==null}cancel(){this.#t?.gesture.cancel(),this.#t=null}#e(t){let{studio:e}=this;if(this.#t)return;e.svg.focus(
{preventScroll:!0});let o=t.button!==0||this.spaceHeld||e.link.health!=="well"?new L(e.camera):e.tool==="picture"?e.tracing:e.edit;e.svg.setPointerCapture(t.pointerId),
this.#t={gesture:o,start:t,moved:!1,box:e.svg.getBoundingClientRect()},o.down(e.camera.pointOf(t),t)}#s(t){let{studio:e}=this,[i,o]=[this.#t,e.camera.pointOf(t,
this.#t?.box)];if(!i){e.state.holding&&e.tool!=="select"&&e.send({do:"drag",at:o,free:t.altKey});return}if(t.pointerId===i.start.pointerId){if(!t.buttons)return this.#i(
t);i.moved||=Math.hypot(t.clientX-i.start.clientX,t.clientY-i.start.clientY)>=nt,i.moved&&i.gesture.move(o,t)}}#i(t){let e=this.#t;e?.start.pointerId===t.pointerId&&
(e.gesture.up(this.studio.camera.pointOf(t),t),this.#t=null)}#n(t){let{camera:e,host:i,root:o}=this.studio,a=t.ctrlKey||t.metaKey;if(i.embedded&&!a&&!o.matches(
":focus-within")||(K(t),this.#t))return;let n=Math.max(-120,Math.min(120,t.deltaY*ot[t.deltaMode])),r=a&&Math.abs(n)<50?.01:.002;e.zoom(Math.exp(-n*r),e.pointOf(
t))}};function K(s){s.preventDefault(),s.stopPropagation()}var u=(s,t="div")=>[t,{"data-part":s}],b=(s,...t)=>["div",{class:`ss-${s}`},...t],D=s=>["span",{class:"ss-icon","data-icon":s,"aria-hidden":"true"}];function Y(s){
let t=b("zoom",...["zoom_out","zoom_in","fit"].map(e=>$(s,e)));return[["header",{class:"ss-bar"},u("bar"),$(s,"panel",{"aria-expanded":"true"})],["nav",{class:"\
ss-tools","aria-label":s.tools},...at(s)],b("stage",rt(s),ct(s)),["aside",{class:"ss-side"},...lt(s)],["footer",{class:"ss-foot"},u("legend"),b("hint"),u("reado\
ut"),t],u("keys"),u("desk"),u("sheet"),["aside",{class:"ss-handbook","aria-label":s.help},$(s,"close_help"),b("handbook-text")],["div",{class:"ss-toast",role:"s\
tatus",hidden:""}]]}function $(s,t,e){return["button",{type:"button","data-act":t,"aria-label":s[t],title:s[t],...e},D(t)]}function at(s){let t=e=>{let i=Object.
keys(w).find(a=>w[a]===e);return["button",{type:"button",title:s[`${e}_tip`]+(i?` (${i.toUpperCase()})`:""),"data-act":"use","data-with":e},D(e),s[e]]};return[...[
"select","formation"].map(t),["hr",{}],...["circle","rectangle","polygon","freehand","river"].map(t),["hr",{}],...["ruler","picture"].map(t)]}function rt(s){return[
"svg",{class:"ss-table",tabindex:"0",role:"application","aria-label":s.table_view},u("picture","g"),["g",{class:"ss-traced"}],u("overlay","g"),["g",{class:"ss-i\
nk"}]]}function ct(s){let t=(i,o,a,n)=>["label",{},s[i],["input",{type:"range",name:i,min:o,max:a,value:n,step:"any"}]],e=b("tracing",["input",{type:"file",accept:"\
image/*",hidden:"","aria-label":s.choose_picture}],["button",{type:"button","data-act":"choose_picture"},s.choose_picture],t("size","-2","2","0"),t("opacity","0\
.1","0.9","0.45"),["button",{type:"button","data-act":"remove_picture"},s.remove_picture]);return b("top",u("pen"),e,u("prompt"))}function lt(s){let t=["ruling",
"play","cases","table","rules","fairness","history"],e=a=>["button",{type:"button",role:"tab","data-act":"tab","data-with":a},s[a]],i=a=>["div",{"data-part":a,role:"\
tabpanel","aria-label":s[a]}],o=["selection","broken","impact"].map(a=>u(a));return[["div",{class:"ss-tabs",role:"tablist"},...t.map(e)],...t.map(i),...o]}var O=class{#t="";#e=[0,0];#s=[0,0];constructor(t){this.studio=t,this.bar=h(t.root,".ss-tracing"),this.bar.addEventListener("input",()=>this.#n()),this.chooser=
h(this.bar,"[type=file]"),this.chooser.addEventListener("change",()=>this.#i())}get empty(){return!this.#t}remove(){URL.revokeObjectURL(this.#t),this.#t="",this.#n()}down(t){
this.#s=[t[0]-this.#e[0],t[1]-this.#e[1]]}move(t){this.#e=[t[0]-this.#s[0],t[1]-this.#s[1]],this.#n()}up(){}cancel(){}async#i(){let t=this.chooser.files?.[0];if(!t)
return;let e=Object.assign(new Image,{src:URL.createObjectURL(t)});this.chooser.value="";try{await e.decode()}catch{return URL.revokeObjectURL(e.src),this.studio.
notices.say(this.studio.words.not_a_picture,!0)}this.remove(),this.#t=e.src,this.#e=[0,0],this.#n()}#n(){let[t,e]=["size","opacity"].map(f=>Number(h(this.bar,`[\
name=${f}]`).value)),[i,o]=this.studio.state.table,[a,n]=[i*2**t,o*2**t],[r,c]=[this.#e[0]+(i-a)/2,-this.#e[1]-(o+n)/2],l={x:`${r}`,y:`${c}`,width:`${a}`,height:`${n}`,
opacity:`${e}`};p(h(this.studio.svg,".ss-traced"),this.empty?[]:[["image",{href:this.#t,...l}]]),this.studio.root.classList.toggle("ss-has-picture",!this.empty)}};var v={working:120,resting:1e3,afterZoom:80},ht=["select","ruler"],_=class{state={title:"",lang:"",table:[1,1],extent:[0,0,1,1],tool:"select",working:!1,holding:!1,
sliding:[]};revision=-1;tool="select";#t=0;#e=!1;#s=!1;constructor(t,e){this.host=e,this.words=e.words,this.root=Object.assign(document.createElement("div"),{className:"\
ss-studio",tabIndex:-1}),this.root.classList.toggle("ss-embedded",e.embedded),p(this.root,[...Y(e.words),["div",{class:"ss-health",role:"alert",hidden:""}]]),t.
append(this.root),this.svg=h(this.root,".ss-table"),this.notices=new S(this.root),this.camera=new y(this.svg,()=>this.#a(v.afterZoom,!0)),this.link=new k(e.exchange,
{context:()=>this.#i(),show:(i,o)=>this.#n(i,o),showHealth:()=>this.#f()}),this.edit=new E(this),this.tracing=new O(this),this.pointer=new T(this),P(this),z(this),
this.#r(),this.act("tab","ruling"),this.send({do:"open"})}get focused(){let{activeElement:t}=this.root.getRootNode();return t&&this.root.contains(t)?t:null}send(t){
return t.do!=="poll"&&(this.root.ariaBusy="true"),this.link.send(t)}use(t){!ht.includes(t)&&this.root.dataset.tab==="play"&&this.act("tab","ruling"),this.tool=t,
this.#r(),this.send({do:"use",tool:t}),this.svg.focus({preventScroll:!0}),t==="picture"&&this.tracing.empty&&this.act("choose_picture")}act(t,e){({use:()=>this.
use(e??"select"),tab:()=>{this.#c("tab","aria-selected",e??""),e==="play"&&this.tool!=="select"&&this.use("select"),this.#r(),this.revision>=0&&this.refresh()},
panel:()=>this.#u(!this.root.classList.contains("ss-folded")),help:()=>this.#l(!this.root.classList.contains("ss-helping")),close_help:()=>this.#l(!1),zoom_in:()=>this.
camera.zoom(1.4),zoom_out:()=>this.camera.zoom(.7142857142857143),fit:()=>this.camera.fit(),choose_picture:()=>this.tracing.chooser.click(),remove_picture:()=>this.
tracing.remove()})[t]()}closeMenus(t){let e=[...this.root.querySelectorAll(".ss-menu[open]")];for(let i of e)t instanceof Node&&i.contains(t)||i.removeAttribute(
"open");return e.length>0}refresh(){this.#e=!0,this.#a(v.afterZoom,!0)}close(){this.#s=!0,this.camera.watcher.disconnect(),this.root.remove()}#i(){let{camera:t}=this;
return this.#e=!1,{...t.ready&&this.revision>=0?{frame:t.frame,scale:t.scale}:{},held:this.pointer.held,tab:this.root.dataset.tab}}#n(t,e){let{focused:i}=this;for(let[
n,r]of Object.entries(t.parts))p(h(this.root,`[data-part=${n}]`),[r]);let o=t.state.sheet?this.root:this.svg;i&&(!i.isConnected||i.matches(":disabled"))&&o.focus(
{preventScroll:!0});let a=t.state.file!==this.state.file||`${t.state.table}`!=`${this.state.table}`;this.#o(t.state),this.state=t.state,this.revision=t.revision,
this.root.lang!==t.state.lang&&(this.root.lang=t.state.lang),this.edit.answered(t.state.sliding,e.at),this.link.idle&&this.tool!==t.state.tool&&(this.tool=t.state.
tool,this.#r()),this.pointer.held||this.camera.lookAt(t.state.extent,a),this.#h(e)||this.#e?this.refresh():this.#a(t.state.working?v.working:v.resting,t.state.working),
this.host.shown?.(t.state),t.parts.prompt&&this.notices.moveOn(),this.#d(t,e)}#o({file:t,sheet:e=""}){if(t!==this.state.file)this.tracing.remove();else if(e===(this.
state.sheet??""))return;this.root.classList.toggle("ss-covered",!!e);let i=h(this.root,`[data-part=${e.startsWith("desk")?"desk":"sheet"}]`);Object.assign(i,{scrollTop:0,
tabIndex:-1}),(e?i:this.svg).focus({preventScroll:!0})}#h(t){return this.camera.ready&&`${t.frame}`!=`${this.camera.frame}`}#d({error:t,message:e,download:i,clipboard:o,
focus:a,top:n},r){if(t||e?this.notices.say(t??e??"",!!t,r.do):r.do!=="poll"&&this.notices.moveOn(r.do),i&&I(i),o&&R(o).catch(()=>this.notices.say(this.words.clipboard_refused,
!0)),n&&(h(this.root,`[data-part=${n}]`).scrollTop=0),!a)return;let c=h(this.root,a);for(let l=c?.closest("details");l;l=l.parentElement.closest("details"))l.open=
!0;c?.focus(),c?.select?.()}#a(t,e){clearTimeout(this.#t),this.root.ariaBusy=`${e||!this.link.idle}`,!this.#s&&(this.#t=setTimeout(()=>{let i=!document.hidden&&
(!this.host.embedded||this.root.matches(":hover, :focus-within"));this.link.idle&&(e||i)?this.send({do:"poll"}):this.#a(t,e)},t))}#f(){let{health:t}=this.link;this.
notices.warn(this.words[`${t}_${this.host.embedded?"kernel":"server"}`]??""),this.root.dataset.health=t,t==="stopped"&&this.edit.answered([]),this.#a(v.resting,
!1)}#r(){this.#c("use","aria-pressed",this.tool);let t=this.root.dataset.tab==="play"&&this.tool==="select";h(this.root,".ss-hint").textContent=this.words[`${t?
"play":this.tool}_hint`]}#c(t,e,i){this.root.dataset[t]=i;for(let o of this.root.querySelectorAll(`[data-act=${t}][data-with]`))o.setAttribute(e,`${o.getAttribute(
"data-with")===i}`)}async#l(t){this.root.classList.toggle("ss-helping",t);let e=h(this.root,".ss-handbook-text"),i=t&&!e.hasChildNodes()&&(await this.send({do:"\
guide"}))?.guide;i&&p(e,[i])}#u(t){this.root.classList.toggle("ss-folded",t),h(this.root,"[data-act=panel]").setAttribute("aria-expanded",`${!t}`)}};var dt=new URLSearchParams(location.hash.slice(1)).get("token")??"";async function X(s){let e=await fetch("api",{method:"POST",headers:{"Content-Type":"applicat\
ion/json","X-Studio-Token":dt},body:JSON.stringify(s)});if(!e.ok)throw new Error(await e.text());return e.json()}var A=!1;async function W(s){A=!0;let t=await s.
send({do:"go",name:history.state?.file??null});history.replaceState({file:t?.state.file??null},""),A=!1}function ft({title:s,lang:t,file:e}){!A&&e!==void 0&&e!==
(history.state?.file??null)&&history.pushState({file:e},""),document.title!==s&&(document.title=s),document.documentElement.lang!==t&&(document.documentElement.
lang=t)}addEventListener("hashchange",()=>location.reload());try{let{words:s={}}=await X({do:"words"}),t=new _(document.body,{exchange:X,words:s,embedded:!1,shown:ft});
t.svg.focus(),history.state?.file&&W(t),addEventListener("popstate",()=>t.state.file===void 0||W(t))}catch(s){document.body.textContent=s instanceof Error?s.message:
""}
